/** JSON Lines and JSON documents, streamed: only one row is ever in memory. */
import { isRecord, shorten } from "../../base/text.js";
import { fieldOfName } from "../field-names.js";
import { rowTooLarge } from "../limits.js";
import { atPlace, type BadRow, brokenFile, isBad, type Place, type RowOrBad, RowProblem } from "../row.js";
import type { ReadOptions } from "./options.js";
import { parseJson } from "./parse-json.js";
import { endOfJsonValue, endOfLine, type FindEnd, TextCursor } from "./text-cursor.js";

/** Keys under which exports keep their list of rows. */
const WRAPPER_KEY = /^(samples|data|rows|records|results|predictions|items|tasks|examples|instances)$/i;
/** How many members may stand before such a key; after that, the object is taken to be keyed by id. */
const MEMBERS_BEFORE_WRAPPER = 50;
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
    return convert({ place, value: parseJson(text.trimEnd().replace(/,$/, "")) });
  });
  while (!ended) ({ ended } = await cursor.take(findEnd, 0));
}

function rowOf({ place, value, key }: Parsed): RowOrBad {
  if (isRecord(value)) return { place, values: value, key };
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
    yield* readValue(reader, endOfJsonValue, place, ({ value }) =>
      rowOf({ place, value: isRecord(value) ? { ...inherited, ...value } : value }),
    );
  }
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

/** A top-level object: one row, a wrapper around the list of rows, or rows keyed by id. */
async function* readObject(reader: Reader): AsyncGenerator<RowOrBad> {
  const { cursor, file, options } = reader;
  const place = { file, line: cursor.line };
  await cursor.accept("{");
  const held: (Parsed | BadRow)[] = [];
  let shape: "open" | "wrapper" | "keyed" = "open";
  for (let isFirst = true; await hasNextItem(reader, "}", isFirst); isFirst = false) {
    const memberPlace = { file, line: cursor.line };
    const key = await readKey(reader);
    if (
      shape !== "keyed" &&
      WRAPPER_KEY.test(key) &&
      !holdsAnswer(held, options) &&
      (await cursor.accept("["))
    ) {
      shape = "wrapper";
      yield* readList(reader, sharedValues(held, options));
      continue;
    }
    for await (const member of readValue(reader, endOfJsonValue, memberPlace, (parsed) => ({
      ...parsed,
      key,
    }))) {
      if (shape === "keyed") yield* keyedRows(member);
      else if (isBad(member)) {
        yield member;
        held.push(member);
      } else if (shape === "open") held.push(member);
    }
    if (shape === "open" && held.length > MEMBERS_BEFORE_WRAPPER && !holdsField(held, options)) {
      shape = "keyed";
      yield* goodMembers(held.splice(0)).flatMap(keyedRows);
    }
  }
  if (shape !== "open") return;
  if (!holdsField(held, options)) yield* goodMembers(held).flatMap(keyedRows);
  else if (!held.some(isBad)) yield* rowsOfFields(place, goodMembers(held), options);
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

function goodMembers(members: (Parsed | BadRow)[]): Parsed[] {
  return members.filter((member): member is Parsed => !isBad(member));
}

function holdsField(members: (Parsed | BadRow)[], { columns }: ReadOptions): boolean {
  return goodMembers(members).some(({ key }) => fieldOfName(key as string, columns));
}

function holdsAnswer(members: (Parsed | BadRow)[], { columns }: ReadOptions): boolean {
  return goodMembers(members).some(({ key }) =>
    /^(code|completion|patch)$/.test(fieldOfName(key as string, columns) ?? ""),
  );
}

/** What a wrapper says of all its rows, such as the model's name. */
function sharedValues(members: (Parsed | BadRow)[], { columns }: ReadOptions): Record<string, unknown> {
  const isShared = ({ key, value }: Parsed): boolean =>
    typeof value === "string" &&
    /^(model|language|task_id|problem|prompt)$/.test(fieldOfName(key as string, columns) ?? "");
  return Object.fromEntries(
    goodMembers(members)
      .filter(isShared)
      .map(({ key, value }) => [key, value]),
  );
}

function keyedRows(member: Parsed | BadRow): RowOrBad[] {
  if (isBad(member)) return [member];
  const values = Array.isArray(member.value) && member.value.some(isRecord) ? member.value : [member.value];
  return values.map((value) => atPlace(member.place, () => rowOf({ ...member, value })));
}

/** One row, or a table stored by column, as pandas and `datasets` write it. */
function rowsOfFields(place: Place, members: Parsed[], { columns }: ReadOptions): RowOrBad[] {
  const cellsOf = (value: unknown): Record<string, unknown> => value as Record<string, unknown>;
  const isByColumn =
    members.every(({ value }) => typeof value === "object" && value !== null) &&
    members.some(({ key }) => /^(id|task_id|problem)$/.test(fieldOfName(key as string, columns) ?? ""));
  const indexes = isByColumn
    ? [...new Set(members.flatMap(({ value }) => Object.keys(cellsOf(value))))]
    : [undefined];
  return indexes.map((index, at) => ({
    place: isByColumn ? { file: place.file, row: at + 1 } : place,
    values: Object.fromEntries(
      members.map(({ key, value }) => [key, index === undefined ? value : cellsOf(value)[index]]),
    ),
  }));
}

function unexpected({ cursor, file }: Reader, found: string | undefined, wanted: string): Error {
  const problem =
    found === undefined
      ? "the JSON ends too early, so the file was probably cut off. Export it again."
      : `not valid JSON: expected ${wanted} but found ${JSON.stringify(found)}. Check the quotes, commas and brackets here.`;
  return brokenFile({ file, line: cursor.line }, problem);
}
