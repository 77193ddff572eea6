/** Builds the one program that a reply stands for. */

import { MOST_STATEMENTS } from "../../syntax/statements/rules.js";
import {
  closeBlocks,
  definitionIn,
  findStatements,
  isDefinition,
  isWhole,
  type Statement,
} from "../../syntax/statements/statements.js";
import { assemble } from "./assemble.js";
import { readBlock, type Snippet } from "./blocks.js";
import { isBody, joinings } from "./body.js";
import { gather } from "./gather.js";
import type { Block, Demand, Material } from "./material.js";
import { chooseScript } from "./script.js";
import { DRIVER_NAME } from "./usage.js";
import type { Wanted } from "./wanted.js";

const MOST_CANDIDATES = 10;

/** `undefined` if nothing in the reply looks like what is wanted. */
export function gatherProgram(snippets: Snippet[], wanted: Wanted): string | undefined {
  const { language } = wanted;
  const starter = readBlock({ text: closeBlocks(wanted.starter, language.syntax), isOpen: false }, wanted);
  starter.statements = starter.statements.filter(
    (each) => !wanted.entry || !definitionIn(each, wanted.entry),
  );
  const all = snippets.map((snippet) => readBlock(snippet, wanted));
  if (all.reduce((sum, { statements }) => sum + statements.length, 0) > MOST_STATEMENTS)
    return (snippets.findLast(({ isFenced }) => isFenced) ?? snippets.at(-1))?.text;

  // Code outside the fences counts when they do not hold the answer, or when the reply opens with a definition.
  const fenced = all.filter((block, at) => snippets[at]?.isFenced || (at === 0 && opensAsCode(block)));

  const attempt = (blocks: Block[] | undefined, demand: Demand): string | undefined => {
    if (!blocks) return undefined;
    const material = { language, blocks, starter };
    return wanted.isScript ? chooseScript(material, demand) : chooseFunctions(material, wanted, demand);
  };
  return (
    attempt(fenced, "complete") ??
    attempt(all, "complete") ??
    attempt(withBodyJoined(all, wanted), "any") ??
    attempt(fenced, "any") ??
    attempt(all, "any")
  );
}

function opensAsCode({ statements }: Block): boolean {
  return statements.some((each) => each.kind !== "action") && statements.every(({ isBroken }) => !isBroken);
}

function chooseFunctions(material: Material, wanted: Wanted, demand: Demand): string | undefined {
  const { blocks } = material;
  const asked = namesAskedBy(wanted);
  const entries = wanted.entry ? [wanted.entry] : entriesAmong(blocks, asked);
  const lastWith = (accepts: (holder: Statement, entry: Statement) => boolean): Block | undefined =>
    blocks.findLast(({ statements }) =>
      statements.some((holder) =>
        entries.some((name) => {
          const entry = definitionIn(holder, name);
          return entry && accepts(holder, entry);
        }),
      ),
    );
  const main =
    demand === "complete"
      ? lastWith((holder, entry) => isDefinition(entry) && isWhole(entry) && isWhole(holder))
      : (lastWith(
          (holder, entry) => isDefinition(entry) && !holder.isBroken && /\breturn\b/.test(entry.shape),
        ) ??
        lastWith((_, entry) => isDefinition(entry)) ??
        lastWith((_, entry) => entry.kind === "action") ??
        lastWith(() => true));
  return main && assemble(material, main, gather(material, main, entries, asked), wanted.className);
}

/** The names that test code uses and does not define. */
function namesAskedBy({ tests, language }: Wanted): string[] {
  const statements = findStatements(tests, language.syntax);
  const own = new Set(statements.flatMap(({ kind, names }) => (kind === "import" ? [] : names)));
  return [...new Set(statements.flatMap(({ needs }) => [...needs]))].filter(
    (name) => !own.has(name) && name !== (language.replies.main ?? "main"),
  );
}

/** The definitions that the tests name, or else all of them, without those that serve another. */
function entriesAmong(blocks: Block[], asked: string[]): string[] {
  const definitions = blocks.flatMap(({ statements }) => statements.filter(isDefinition));
  const isAsked = new Set(asked);
  const tested = definitions.filter(({ names }) => names.some((name) => isAsked.has(name)));
  const pool =
    tested.length > 0 ? tested : definitions.filter(({ names }) => !DRIVER_NAME.test(names[0] ?? "main"));
  const served = new Set(
    pool.flatMap(({ needs, names }) => [...needs].filter((name) => !names.includes(name))),
  );
  const names = [...new Set(pool.flatMap((each) => each.names))];
  return names.some((name) => !served.has(name)) ? names.filter((name) => !served.has(name)) : names;
}

/** The blocks, with the last one that is only a body put into the starter code. */
function withBodyJoined(blocks: Block[], wanted: Wanted): Block[] | undefined {
  const { language, entry, starter } = wanted;
  if (!wanted.takesBody || !entry) return undefined;
  const entryIn = ({ statements }: Block): Statement | undefined =>
    statements.findLast((each) => definitionIn(each, entry)?.kind === "function");
  const bodies = blocks.filter((block) => !entryIn(block) && isBody(block.text, language));
  // The body of a function that changes its arguments may return nothing.
  const [first] = blocks;
  if (first && bodies.length === 0 && !blocks.some(entryIn) && isOnlyActions(first, entry))
    bodies.push(first);
  // A line that an explanation quotes is no new version.
  const fresh = bodies.filter(
    (body, at) => !bodies.slice(0, at).some(({ text }) => text.includes(body.text.trim())),
  );
  for (const body of fresh.slice(-MOST_CANDIDATES).reverse()) {
    for (const text of joinings(starter, body.text, language)) {
      const joined = readBlock({ text, isOpen: false }, wanted);
      const found = entryIn(joined);
      const hasStrayReturn = joined.statements.some(
        (each) => each.isBroken && !isDefinition(each) && /\breturn\b/.test(each.shape),
      );
      if (found && !found.isBroken && !hasStrayReturn)
        return blocks.filter((block) => !entryIn(block)).map((block) => (block === body ? joined : block));
    }
  }
  return undefined;
}

/** Apart from the brace that closes it, a body is whole statements. Usage, unlike most bodies, calls the function. */
function isOnlyActions({ statements, text }: Block, entry: string): boolean {
  const isAction = ({ kind, isBroken, shape }: Statement): boolean =>
    kind !== "function" && (!isBroken || shape.trim() === "}");
  return statements.every(isAction) && !text.includes(`${entry}(`);
}
