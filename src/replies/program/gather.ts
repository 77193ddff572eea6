/** Collects the statements that the tested functions need, from their own block, the reply's others and the starter code. */
import { definitionIn, isDefinition, type Statement } from "../../syntax/statements/statements.js";
import type { Block, Material } from "./material.js";
import { makeProvider } from "./providers.js";
import { isPreamble, setUpTest } from "./set-up.js";
import { buildsNeeded, findUsage } from "./usage.js";

/** `asked` are the other names that the tests use. */
export function gather(material: Material, main: Block, entries: string[], asked: string[]): Set<Statement> {
  const { blocks, starter } = material;
  const provide = makeProvider(blocks, main, starter);
  const tested = { entries, signs: material.language.replies.usage };
  const usage = findUsage(material, tested);
  const kept = new Set<Statement>();
  const waiting: Statement[] = [];
  // A mention may be of a local variable. That is enough to keep harmless code, but not to borrow, or to keep usage.
  const mentioned = new Set<string>();
  const needed = new Set<string>();

  const keep = (statement: Statement): void => {
    if (!kept.has(statement)) waiting.push(statement);
    kept.add(statement);
  };
  const want = (name: string, into: Set<string>): void => {
    if (into.has(name)) return;
    mentioned.add(name);
    into.add(name);
    for (const statement of provide(name, into === needed ? "anywhere" : "own block"))
      if (isDefinition(statement) || !usage.has(statement) || buildsNeeded(statement, needed, tested))
        keep(statement);
  };

  const classes = main.statements.filter(
    (each) => each.members && entries.some((entry) => definitionIn(each, entry)),
  );
  for (const name of [...entries, ...classes.flatMap(({ names }) => names), ...asked]) want(name, needed);
  const isSetUp = setUpTest(material, main, { tested, usage, mentioned, needed });
  const isSuperseded = (statement: Statement): boolean =>
    isDefinition(statement) &&
    statement.names.some((name) => !provide(name, "own block").includes(statement));
  const earlier = blocks.slice(0, blocks.indexOf(main));
  const preambles = new Set(earlier.filter((block) => isPreamble(block, usage)));
  // A corrected function often leaves out the imports of its draft.
  if (!main.statements.some(({ kind }) => kind === "import"))
    for (const statement of earlier.flatMap(({ statements }) => statements))
      if (statement.kind === "import" && isSetUp(statement)) keep(statement);
  do {
    for (let statement = waiting.pop(); statement; statement = waiting.pop())
      for (const name of statement.mentions) want(name, statement.needs.has(name) ? needed : mentioned);
    for (const block of blocks) {
      if (block !== main && !preambles.has(block) && !block.statements.some((each) => kept.has(each)))
        continue;
      for (const statement of block.statements)
        if (!kept.has(statement) && isSetUp(statement) && !isSuperseded(statement)) keep(statement);
    }
  } while (waiting.length > 0);
  return kept;
}
