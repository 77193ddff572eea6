/** When the tests are standard input, the top-level code is the program, and none of it is a demonstration. */

import { ELISION } from "../../syntax/statements/rules.js";
import { definitionIn, isDefinition, type Statement } from "../../syntax/statements/statements.js";
import { assemble } from "./assemble.js";
import type { Block, Demand, Material } from "./material.js";
import { makeProvider } from "./providers.js";

const MOST_CANDIDATES = 10;

/** The last block that reads, computes and writes. If any will do, the last that does anything. */
export function chooseScript(material: Material, demand: Demand): string | undefined {
  const { main, usage } = material.language.replies;
  const functionNames = new Set(
    material.blocks.flatMap(({ statements }) =>
      statements.filter(isDefinition).flatMap(({ names }) => names),
    ),
  );
  const starts = (statement: Statement): boolean =>
    main
      ? definitionIn(statement, main) !== undefined
      : statement.kind === "action" &&
        (usage.writes.test(statement.shape) || [...statement.needs].some((name) => functionNames.has(name)));
  const candidates = material.blocks
    .filter(({ statements }) => statements.some(starts))
    .slice(-MOST_CANDIDATES)
    .map((block) => {
      const kept = gatherScript(material, block);
      const shows = (sign: RegExp): boolean => [...kept].some(({ shape }) => sign.test(shape));
      const isSound = [...kept].every(({ isBroken }) => !isBroken);
      const own = new Set(block.statements);
      return {
        block,
        kept,
        isSound,
        isComplete:
          isSound &&
          shows(usage.reads) &&
          shows(usage.writes) &&
          !block.statements.some((each) => kept.has(each) && ELISION.test(each.text)),
        standsAlone:
          block.statements.some(isDefinition) ||
          [...kept].every((each) => own.has(each) || each.kind === "import"),
      };
    });
  const complete = candidates.filter(({ isComplete }) => isComplete);
  const chosen =
    demand === "complete"
      ? (complete.findLast(({ standsAlone }) => standsAlone) ?? complete.at(-1))
      : (candidates.findLast(({ block }) => usage.reads.test(block.text)) ??
        candidates.findLast(({ isSound }) => isSound) ??
        candidates.at(-1));
  return chosen && assemble(material, chosen.block, chosen.kept, "Main");
}

/** All of a script, and whatever it takes from the other blocks. */
function gatherScript({ blocks, starter }: Material, main: Block): Set<Statement> {
  const provide = makeProvider(blocks, main, starter);
  const isCorrected = (statement: Statement): boolean =>
    isDefinition(statement) && statement.names.some((name) => !provide(name, "anywhere").includes(statement));
  const kept = new Set(main.statements.filter((statement) => !isCorrected(statement)));
  const seen = new Set<string>();
  const take = (name: string): void => {
    if (seen.has(name)) return;
    seen.add(name);
    const found = provide(name, "anywhere");
    for (const statement of found) kept.add(statement);
    const source = found[0] && blocks.find(({ statements }) => statements.includes(found[0] as Statement));
    if (!source || source === main) return;
    for (const statement of source.statements) {
      const isUnnamed = statement.names.length === 0 && (statement.kind === "import" || statement.isImplicit);
      if (isUnnamed || (statement.kind === "action" && statement.changes?.includes(name)))
        kept.add(statement);
    }
  };
  for (const statement of main.statements) for (const name of statement.names) take(name);
  for (const statement of kept) for (const name of statement.needs) take(name);
  return kept;
}
