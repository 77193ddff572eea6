/** JSON Lines and JSON documents, streamed: only one row is ever in memory. */

import { RowProblem } from "../../base/errors.js";
import { isRecord, shorten } from "../../base/text.js";
import { parseJson } from "../../values/parse-json.js";
import { fieldOfName } from "../field-names.js";
import { rowTooLarge } from "../limits.js";
import { atPlace, type BadRow, brokenFile, isBad, type Place, type RowOrBad } from "../row.js";
import { type Members, rowsOfFields, type Shape, shapeOf } from "./json-shapes.js";
import { JsonSource } from "./json-source.js";
import type { ReadOptions } from "./options.js";
import { labelledResults, RESULTS_KEY } from "./result-file.js";
import { endOfJsonValue, endOfLine, type FindEnd, TextCursor } from "./text-cursor.js";

/** How many members may stand before a wrapper's list; after that, the object is taken to be keyed by id. */
const MEMBERS_BEFORE_WRAPPER = 50;
/** Where bigcode-evaluation-harness lists each task's test code. */
const LISTED_TESTS = /references[^\\/]*\.json(\.gz)?$/;
/** Comments, and the Markdown fence that comes with JSON copied from a chat. */
export const NOT_DATA = /^\s*(\/\/|#|```)/;

interface Reader {
  cursor: TextCursor;
  file: string;
  options: ReadOptions;
}

interface Parsed {
  place: Place;
  value: unknown;
  source: JsonSource | undefined;
  key?: string;
}

export async function* readJson(
  text: AsyncGenerator<string>,
  file: string,
  options: ReadOptions,
): AsyncGenerator<RowOrBad> {
  const reader: Reader = { cursor: new TextCursor(text), file, options };
  const { cursor } = reader;
  if ((await nextData(cursor)) !== "[" && (await hasOneRowPerLine(reader))) {
    while (await nextData(cursor))
      yield* readValue(reader, () => endOfLine, { file, line: cursor.line }, rowOf);
    return;
  }
  for (let next = await nextData(cursor); next; next = await nextData(cursor)) {
    if (await cursor.accept("[")) yield* readList(reader, {});
    else if (next === "{") yield* readObject(reader);
    else if (!(await cursor.accept(","))) throw unexpected(reader, next, '"{" or "["');
  }
}

async function nextData(cursor: TextCursor): Promise<string | undefined> {
  for (;;) {
    const next = await cursor.peek();
    if (next !== "/" && next !== "#" && next !== "`") return next;
    const { text } = await cursor.take(endOfLine, 10_000);
    if (NOT_DATA.test(text)) continue;
    cursor.unread(text);
    return next;
  }
}

/** Looks at the line after the first, so that a broken first row is still one bad row. */
async function hasOneRowPerLine({ cursor, options }: Reader): Promise<boolean> {
  const first = await cursor.take(endOfLine, options.maxRowSize);
  const { text: following } = await cursor.take(endOfNextLine(), 1000);
  cursor.unread(first.text + following);
  if (!first.ended || following.trim() === "") return false;
  const isWhole = endOfJsonValue()(first.text, 0) >= 0;
  return isWhole || (first.text.trim().length > 1 && /\n\{[^\n]/.test(following));
}

function endOfNextLine(): FindEnd {
  let started = false;
  return (chunk, from) => {
    const offset = started ? 0 : chunk.slice(from).search(/\S/);
    started = offset >= 0;
    return started ? chunk.indexOf("\n", from + offset) : -1;
  };
}

/** Yields what `convert` makes of the next value. An oversized one is reported first, and only then skipped. */
async function* readValue<T>(
  { cursor, options }: Reader,
  finder: () => FindEnd,
  place: Place,
  convert: (parsed: Parsed) => T,
): AsyncGenerator<T | BadRow> {
  const findEnd = finder();
  let { text, ended } = await cursor.take(findEnd, options.maxRowSize);
  yield atPlace(place, () => {
    if (text.length > options.maxRowSize) throw rowTooLarge(options.maxRowSize);
    const json = text.trimEnd().replace(/,$/, "");
    return convert({ place, value: parseJson(json), source: new JsonSource(json) });
  });
  while (!ended) ({ ended } = await cursor.take(findEnd, 0));
}

function rowOf({ place, value, source, key }: Parsed): RowOrBad {
  if (isRecord(value)) return { place, values: value, key, exact: (column) => source?.at(column)?.text };
  const isCode =
    typeof value === "string" || (Array.isArray(value) && value.every((item) => typeof item === "string"));
  if (key !== undefined && isCode) return { place, values: { code: value }, key };
  throw new RowProblem(
    `a row should be an object such as {"problem": "…", "code": "…"}, but this is ${shorten(JSON.stringify(value), 60)}.`,
  );
}

/** The items of a list whose opening bracket has been taken. */
async function* readList(reader: Reader, inherited: Record<string, unknown>): AsyncGenerator<RowOrBad> {
  const { cursor, file } = reader;
  const firstLine = cursor.line;
  for (let index = 1; await hasNextItem(reader, "]", index === 1); index++) {
    const place = { file, line: cursor.line, row: cursor.line === firstLine ? index : undefined };
    yield* readValue(reader, endOfJsonValue, place, ({ value, source }): RowOrBad => {
      const key = String(index - 1);
      if (isListOfPrograms(value))
        return { place, values: { ...inherited, completion: value }, key, isListed: true };
      if (typeof value === "string" && LISTED_TESTS.test(file))
        return { place, values: { tests: value }, key };
      return rowOf({ place, source, value: isRecord(value) ? { ...inherited, ...value } : value });
    });
  }
}

/** One task's programs, as bigcode-evaluation-harness lists them. A table's header is a list of texts too. */
function isListOfPrograms(value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.every((item) => typeof item === "string" && (item.length > 40 || !fieldOfName(item, {})))
  );
}

async function hasNextItem(reader: Reader, closer: string, isFirst: boolean): Promise<boolean> {
  const { cursor } = reader;
  await nextData(cursor);
  const separated = isFirst || (await cursor.accept(","));
  const next = await nextData(cursor);
  if (await cursor.accept(closer)) return false;
  if (!separated || next === undefined) throw unexpected(reader, next, `"," or "${closer}"`);
  return true;
}

/** A top-level object: one row, a table by column, a wrapper around the list of rows, or rows keyed by id. */
async function* readObject(reader: Reader): AsyncGenerator<RowOrBad> {
  const { cursor, file, options } = reader;
  const place = { file, line: cursor.line };
  const { text, ended } = await cursor.take(endOfJsonValue(), options.maxRowSize);
  const whole =
    ended && text.length <= options.maxRowSize
      ? atPlace(place, () => ({ value: parseJson(text) as Members }))
      : undefined;
  const shape = whole && !isBad(whole) ? shapeOf(whole.value, options.columns) : undefined;
  if (shape?.kind === "fields" && whole && !isBad(whole))
    return yield* rowsOfFields(place, whole.value, new JsonSource(text), options.columns);
  // The others are read again member by member, which gives each row its line.
  cursor.unread(text);
  yield* readMembers(reader, shape);
}

/** Without a `shape`, the object is too large or too damaged to see whole, and its first members must tell. */
async function* readMembers(reader: Reader, known: Shape | undefined): AsyncGenerator<RowOrBad> {
  const { cursor, file, options } = reader;
  const place = { file, line: cursor.line };
  await cursor.accept("{");
  let shape = known;
  let isDamaged = false;
  const held: Parsed[] = [];
  const heldMembers = (): Members => Object.fromEntries(held.map(({ key, value }) => [key, value]));
  for (let isFirst = true; await hasNextItem(reader, "}", isFirst); isFirst = false) {
    const memberPlace = { file, line: cursor.line };
    const key = await readKey(reader);
    if (!shape && (await cursor.peek()) === "[") {
      const guess = shapeOf({ ...heldMembers(), [key]: [] }, options.columns);
      if (guess.kind === "wrapper") shape = guess;
    }
    if (key === RESULTS_KEY && (shape?.kind ?? "results") === "results" && (await cursor.peek()) === "{") {
      shape = { kind: "results" };
      yield* readMembers(reader, { kind: "keyed", ofResults: true });
      continue;
    }
    if (shape?.kind === "wrapper" && shape.key === key && (await cursor.accept("["))) {
      yield* readList(reader, shape.shared);
      continue;
    }
    for await (const member of readValue(reader, endOfJsonValue, memberPlace, (parsed) => ({
      ...parsed,
      key,
    }))) {
      isDamaged ||= isBad(member);
      if (isBad(member)) yield member;
      else if (shape?.kind === "keyed")
        yield* keyedRows(shape.ofResults ? { ...member, value: labelledResults(key, member.value) } : member);
      else if (!shape) held.push(member);
      else if (!known && shape.kind === "wrapper" && typeof member.value === "object")
        options.warn(`${file}: only one list was read as rows, and not "${key}".`);
    }
    if (
      !shape &&
      held.length === MEMBERS_BEFORE_WRAPPER &&
      shapeOf(heldMembers(), options.columns).kind === "keyed"
    ) {
      shape = { kind: "keyed" };
      yield* held.splice(0).flatMap(keyedRows);
    }
  }
  if (shape) return;
  if (shapeOf(heldMembers(), options.columns).kind === "keyed") yield* held.flatMap(keyedRows);
  else if (!isDamaged) {
    const sources = new Map(held.map(({ key, source }) => [key, source]));
    yield* rowsOfFields(place, heldMembers(), { at: (key) => sources.get(String(key)) }, options.columns);
  }
}

async function readKey(reader: Reader): Promise<string> {
  const { cursor, file } = reader;
  const next = await cursor.peek();
  if (next !== '"') throw unexpected(reader, next, "a key in double quotes");
  const { text } = await cursor.take(endOfJsonValue(), 10_000);
  const key = atPlace({ file }, () => parseJson(text));
  if (typeof key !== "string" || !(await cursor.accept(":")))
    throw unexpected(reader, await cursor.peek(), '":"');
  await cursor.peek();
  return key;
}

function keyedRows(member: Parsed): RowOrBad[] {
  const { place, value: listed, source } = member;
  // HumanEval's harness numbers each result: `[0, {…}]`.
  const isNumbered = (item: unknown): boolean =>
    Array.isArray(item) && item.length === 2 && typeof item[0] === "number" && isRecord(item[1]);
  if (Array.isArray(listed) && listed.length > 0 && listed.every(isNumbered))
    return listed.map(([, value], at) => rowOf({ ...member, value, source: source?.at(at)?.at(1) }));
  if (!Array.isArray(listed) || !listed.some(isRecord)) return [atPlace(place, () => rowOf(member))];
  return listed.map((value, at) => atPlace(place, () => rowOf({ ...member, value, source: source?.at(at) })));
}

function unexpected({ cursor, file }: Reader, found: string | undefined, wanted: string): Error {
  const problem =
    found === undefined
      ? "the JSON ends too early, so the file was probably cut off. Export it again."
      : `not valid JSON: expected ${wanted} but found ${JSON.stringify(found)}. Check the quotes, commas and brackets here.`;
  return brokenFile({ file, line: cursor.line }, problem);
}
