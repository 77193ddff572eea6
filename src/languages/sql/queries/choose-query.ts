/** Which statements of a reply answer the task. Replies also set up tables, offer other ways, and check their work. */
import { outlineOf } from "../../../syntax/brackets.js";
import type { Source } from "../../../syntax/shape.js";
import type { ReplyBlock, Schema } from "../../parts/queries.js";
import { splitStatements, TABLE_NAME, trimSource, unquote } from "./text.js";

interface Statement {
  /** A "query" gives rows, a "change" writes to the task's tables, and "set-up" makes something of the reply's own. */
  role: "query" | "change" | "insertion" | "set-up" | "demonstration" | "unknown";
  code: string;
  /** The comments before it. */
  introduction: string;
  block: number;
}

const OPENING = String.raw`SELECT\s|WITH\s+(?:RECURSIVE\s+)?\w+\s*(?:\(|AS\b)|INSERT\s+(?:\w+\s+){0,2}INTO\b|UPDATE\s+\S+\s[^;.]{0,200}?SET\b|DELETE\s+(?:\w+\s+)?FROM\b|(?:CREATE|DROP|ALTER)\s+(?:\w+\s+){0,2}(?:TABLE|VIEW|INDEX|TRIGGER)\b`;
/** In prose, code is known by its capitals, or by standing in backticks or at the start of a line. */
const STARTS = [new RegExp(String.raw`\b(?:${OPENING})`), new RegExp(`(?<=^|\`|: )(?:${OPENING})`, "im")];
const STARTS_AS_CODE = /^\s*(?:--|\/\*|\(|[A-Z]{3,}\s|(?:select|with|insert|update|delete|create)\s)/;
const SENTENCE =
  /\n[ \t]*(?:\*\*|#+ )?(?:Explanation|Note|(?:This|That|The|Here|It|I|Let|You)(?:'\w+)? [a-z])/;
const HOUSEKEEPING =
  /^(?:USE|BEGIN|START TRANSACTION|COMMIT|ROLLBACK|PRAGMA|EXPLAIN|GO$|SET\s+\w|(?:CREATE|DROP)\s+(?:DATABASE|SCHEMA))/i;
const TARGET = new RegExp(
  String.raw`\b(?:TABLE|INTO|UPDATE|DELETE\s+FROM)\s+(?:IF\s+(?:NOT\s+)?EXISTS\s+)?${TABLE_NAME}`,
  "diu",
);
const ASKS_TO_INSERT = /\b(?:[Ii]nsert(?:s|ing)?(?! into \w+ ?(?:\(|values))|[Aa]dd(?:s|ing)?|[Uu]psert)\b/;
const FINAL =
  /\b(?:final|complete|full|corrected|fixed|revised) (?:\w+ )?(?:query|answer|solution|version|sql|statement)|\btogether\b|\bcorrection\b|\bactually\b/i;
const ASIDE =
  /\balternative|\banother\b|\bif you\b|\byou (?:can|could) also\b|\bverify|\bpreview|\bto (?:check|test|confirm|see)\b|\bstep \d|\b(?:original|your) query\b/i;

export function chooseQuery(blocks: ReplyBlock[], task: { statement: string; schema: Schema }): string {
  const tables = new Set(task.schema.tables.map(({ name }) => name.toLowerCase()));
  const statements = blocks.flatMap(({ code }, block) =>
    splitStatements(withoutProse(code)).map((source) => ({ ...readRole(source, tables), block })),
  );
  // Rows that are inserted before anything else is done are sample data.
  const lastInsertion = statements.findLast(({ role }) => role === "insertion");
  const isRecreated = statements.some(
    ({ role, code }) => role === "demonstration" && /^CREATE\s+TABLE/i.test(code),
  );
  const hasOtherAnswer = statements.some(({ role }) => role === "query" || role === "change");
  const inserts = ASKS_TO_INSERT.test(task.statement) && !statements.some(isRealQuery);
  for (const each of statements.filter(({ role }) => role === "insertion"))
    each.role =
      (inserts || !hasOtherAnswer) && (!isRecreated || each === lastInsertion) ? "change" : "demonstration";

  const answer = chooseAnswer(statements, blocks);
  const last = statements.indexOf(answer.at(-1) as Statement);
  const setUp = (each: Statement, at: number): boolean => each.role === "set-up" && (at < last || last < 0);
  const chosen = new Set(answer);
  const kept = statements.filter((each, at) => chosen.has(each) || setUp(each, at));
  // With nothing that could be an answer, SQLite says what is wrong.
  const unknown = statements.filter(({ role }) => role === "unknown");
  return (kept.length > 0 ? kept : unknown).map(({ code }) => code).join(";\n");
}

/** Of one block: all its changes, or else one of its queries. */
function chooseAnswer(statements: Statement[], blocks: ReplyBlock[]): Statement[] {
  const byBlock = blocks.map(({ introduction }) => ({ introduction, own: [] as Statement[] }));
  for (const each of statements)
    if (each.role === "query" || each.role === "change") byBlock[each.block]?.own.push(each);
  const offers = byBlock
    .filter(({ own }) => own.length > 0)
    .map(({ introduction, own }) => ({ introduction, own, code: own.map(({ code }) => code).join() }));
  const own = chooseOffer(offers)?.own ?? [];
  const changes = own.filter(({ role }) => role === "change");
  if (changes.length > 0) return changes;
  return [chooseOffer(own) ?? []].flat();
}

/** The one that is called final, or is for SQLite, or else the first that is no aside and no mere piece of another. */
function chooseOffer<Offer extends ReplyBlock>(offers: Offer[]): Offer | undefined {
  const main = offers.filter(({ introduction }) => !ASIDE.test(introduction));
  const longest = main.reduce((most, { code }) => Math.max(most, code.length), 0);
  return (
    offers.findLast(({ introduction }) => FINAL.test(introduction)) ??
    offers.find(({ introduction }) => /\bsqlite/i.test(introduction)) ??
    main.find(({ code }) => 2 * code.length >= longest) ??
    offers.at(-1)
  );
}

/** More than a look at a table. */
function isRealQuery({ role, code }: Statement): boolean {
  return role === "query" && !/^SELECT\s+\*\s+FROM\b/i.test(code);
}

function withoutProse(text: string): string {
  const start = STARTS_AS_CODE.test(text)
    ? 0
    : (STARTS.map((each) => text.search(each)).find((at) => at >= 0) ?? 0);
  const rest = text.slice(start);
  const end = text.charAt(start - 1) === "`" ? rest.indexOf("`") : rest.search(SENTENCE);
  // Lines for the sqlite3 command, such as `.mode column`, are no SQL.
  return (end < 0 ? rest : rest.slice(0, end)).replace(/^\.[a-z]{4,} .*/gm, "");
}

function readRole(source: Source, tables: Set<string>): Omit<Statement, "block"> {
  const { text: code, shape } = trimSource(source);
  const outline = outlineOf(shape);
  const [from, to] = TARGET.exec(outline)?.indices?.groups?.table ?? [0, 0];
  const isOfTask = tables.has(unquote(code.slice(from, to)).toLowerCase());
  const opening = /^WITH\b/i.test(outline) ? /\b(?:SELECT|INSERT|UPDATE|DELETE)\b|^WITH$/i : /^(?:\w+|\()/;
  const verb = (opening.exec(outline)?.[0] ?? (/^WITH\b/i.test(outline) ? "SELECT" : "")).toUpperCase();
  const role = (): Statement["role"] => {
    if (HOUSEKEEPING.test(outline)) return "demonstration";
    if (["SELECT", "VALUES", "("].includes(verb)) return "query";
    if (verb === "CREATE" || verb === "DROP") return isOfTask ? "demonstration" : "set-up";
    if (verb === "DECLARE" || verb === "SET") return "set-up";
    if (!/^(?:INSERT|REPLACE|UPDATE|DELETE|ALTER|MERGE|TRUNCATE)$/.test(verb)) return "unknown";
    if (verb !== "INSERT") return "change";
    if (!isOfTask) return "set-up";
    return /\bSELECT\b|\bON\s+(?:CONFLICT|DUPLICATE)/i.test(outline) ? "change" : "insertion";
  };
  return { role: role(), code, introduction: source.text.slice(0, source.shape.search(/\S/)) };
}
