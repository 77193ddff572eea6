/** Builds the one program that a reply stands for. */
import { assemble } from "./assemble.js";
import { blockOf, parseStatements, type Snippet, type Target } from "./blocks.js";
import { isBody, joinings } from "./body.js";
import { withClosingBraces } from "./brace-statements.js";

import { gather } from "./gather.js";
import { scriptFrom } from "./script.js";
import {
  type Block,
  definitionIn,
  isDefinition,
  isWhole,
  type Material,
  MOST_STATEMENTS,
  type Statement,
} from "./statement.js";

/** What is known of the program that is wanted. */
export interface Wanted extends Target {
  /** The starter code, or "". */
  prompt: string;
  /** Whether that ends in a function with no body. */
  takesBody: boolean;
  /** The test code, or "". */
  tests: string;
  /** The tests give it standard input. */
  isScript: boolean;
}

const MOST_CANDIDATES = 10;

/** `undefined` if nothing in the reply looks like what is wanted. */
export function programFrom(snippets: Snippet[], wanted: Wanted): string | undefined {
  const { dialect, prompt } = wanted;
  const starter = blockOf({ text: withClosingBraces(prompt, dialect), isOpen: false }, wanted);
  starter.statements = starter.statements.filter(
    (each) => !wanted.entry || !definitionIn(each, wanted.entry),
  );
  const all = snippets.map((snippet) => blockOf(snippet, wanted));
  if (all.reduce((sum, { statements }) => sum + statements.length, 0) > MOST_STATEMENTS)
    return (snippets.findLast(({ isFenced }) => isFenced) ?? snippets.at(-1))?.text;

  // Code outside the fences counts when they do not hold the answer, or when the reply opens with a definition.
  const fenced = all.filter((block, at) => snippets[at]?.isFenced || (at === 0 && opensAsCode(block)));

  const attempt = (blocks: Block[], isStrict: boolean): string | undefined =>
    wanted.isScript
      ? scriptFrom({ dialect, blocks, starter }, isStrict)
      : functionsFrom({ dialect, blocks, starter }, wanted, isStrict);
  const withBody = (): string | undefined => {
    const blocks = withBodyJoined(all, wanted);
    return blocks && attempt(blocks, false);
  };
  return (
    attempt(fenced, true) ?? attempt(all, true) ?? withBody() ?? attempt(fenced, false) ?? attempt(all, false)
  );
}

function opensAsCode({ statements }: Block): boolean {
  return statements.some((each) => each.kind !== "action") && statements.every(({ isBroken }) => !isBroken);
}

/** Unless `isStrict`, a broken or partial definition will do, so that the run says what is wrong with it. */
function functionsFrom(material: Material, wanted: Wanted, isStrict: boolean): string | undefined {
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
  const main = isStrict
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
function namesAskedBy({ tests, dialect }: Wanted): string[] {
  const statements = parseStatements(tests, dialect);
  const own = new Set(statements.flatMap(({ kind, names }) => (kind === "import" ? [] : names)));
  return [...new Set(statements.flatMap(({ needs }) => [...needs]))].filter(
    (name) => !own.has(name) && name !== "main",
  );
}

/** The definitions that the tests name, or else all of them, without those that serve another. */
function entriesAmong(blocks: Block[], asked: string[]): string[] {
  const definitions = blocks.flatMap(({ statements }) => statements.filter(isDefinition));
  const isAsked = new Set(asked);
  const tested = definitions.filter(({ names }) => names.some((name) => isAsked.has(name)));
  const pool =
    tested.length > 0
      ? tested
      : definitions.filter(({ names }) => !/^(?:[Mm]ain$|[Tt]est)/.test(names[0] ?? "main"));
  const served = new Set(
    pool.flatMap(({ needs, names }) => [...needs].filter((name) => !names.includes(name))),
  );
  const names = [...new Set(pool.flatMap((each) => each.names))];
  return names.some((name) => !served.has(name)) ? names.filter((name) => !served.has(name)) : names;
}

/** The blocks, with the last one that is only a body put into the starter code. */
function withBodyJoined(blocks: Block[], wanted: Wanted): Block[] | undefined {
  const { dialect, entry, prompt } = wanted;
  if (!wanted.takesBody || !entry) return undefined;
  const entryIn = ({ statements }: Block): Statement | undefined =>
    statements.findLast((each) => definitionIn(each, entry)?.kind === "function");
  const bodies = blocks.filter((block) => !entryIn(block) && isBody(block.text, dialect));
  // The body of a function that changes its arguments may return nothing.
  const [first] = blocks;
  if (first && bodies.length === 0 && !blocks.some(entryIn) && isOnlyActions(first, entry))
    bodies.push(first);
  // A line that an explanation quotes is no new version.
  const fresh = bodies.filter(
    (body, at) => !bodies.slice(0, at).some(({ text }) => text.includes(body.text.trim())),
  );
  for (const body of fresh.slice(-MOST_CANDIDATES).reverse()) {
    for (const text of joinings(prompt, body.text, dialect)) {
      const joined = blockOf({ text, isOpen: false }, wanted);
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
