/** `tests` for queries: a sample must give the rows that the reference gives. */
import { capitalised, count } from "../../base/text.js";
import { guessLanguage } from "../../languages/guess.js";
import type { Language } from "../../languages/language.js";
import type { Queries } from "../../languages/parts/queries.js";
import { type Sample, statementOf } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import { timeLimitOf } from "../evidence/blind.js";
import type { Database } from "../queries/database.js";
import { findOwnQuery, findQuery } from "../queries/find-query.js";
import { DatabaseMaker, type MadeDatabase } from "../queries/made-databases.js";
import { describeNoRows, hasRows, type QueryResult } from "../queries/query-runner.js";
import { keepRecent } from "../queries/recent.js";
import { findStray, inAnyOrder, inOrder, matches, type Rows, showRow, showRows } from "../queries/rows.js";
import type { TaskDatabase, TaskDatabases } from "../queries/task-databases.js";
import type { TestsOptions } from "./options.js";
import { addOrder, type Expected } from "./query-order.js";
import { scoreOf } from "./score-of.js";
import { SetUpFault } from "./set-up-fault.js";
import type { FailedCase } from "./suite.js";
import { limitsOfRun, referenceLimits, secondsAllowed, type TimeLimits } from "./time-limits.js";

/** One sample's query, and what it is held against. */
interface Comparison {
  task: TaskDatabase;
  code: string;
  reference: string;
  statement: string;
  limits: TimeLimits;
}

const OWN_DATABASE = "the task's database";

export class QueryTests {
  private readonly references = keepRecent<Expected>(32);
  private readonly verdicts = keepRecent<Score>(256);

  constructor(
    private readonly databases: TaskDatabases,
    private readonly options: TestsOptions,
  ) {}

  /** Rejects with a `SetUpFault` if the database or the reference cannot be used. */
  async test(sample: Sample, language: Language): Promise<Score> {
    const [gold] = sample.reference ?? [];
    // The task may be one for a program, with tests that no query can take.
    if (gold === undefined || (sample.tests !== undefined && guessLanguage(gold) !== language.name))
      return unscored(
        "unsupported_language",
        `${language.title} is tested against a "reference", and not with "tests".`,
      );
    if (sample.patch !== undefined || sample.files)
      return unscored("unsupported_language", "A patch or several files cannot be run as one program.");
    const task = await this.databases.find(sample, language);
    const ofRun = limitsOfRun(this.options);
    const comparison: Comparison = {
      task,
      code: findOwnQuery(sample, language, task),
      reference: findQuery(gold, sample, language, task),
      statement: statementOf(sample),
      limits: { ...ofRun, least: this.options.minTimeLimit ?? timeLimitOf(sample) ?? ofRun.least },
    };
    const expected = await this.references(task.key + comparison.reference, () => runReference(comparison));
    const key = JSON.stringify({ ...comparison, task: task.key });
    return this.verdicts(key, () => this.compare(comparison, expected));
  }

  private async compare(comparison: Comparison, expected: Expected): Promise<Score> {
    const { task, code, reference, statement, limits } = comparison;
    const { runner, schema } = task;
    const { queries } = runner;
    const finish = (failure: FailedCase | undefined, reason: string): Score => {
      const result = { failures: failure ? [failure] : [], passed: failure ? 0 : 1, total: 1 };
      return { ...scoreOf(["tests"], [result], this.options.testDetails ?? false), reason };
    };
    const fail = (where: string, actual: QueryResult, wanted: Expected): Score => {
      const excuse = hasRows(actual)
        ? queries.explainResult(`${code}\n${reference}`, statement)
        : queries.explainError(code, actual.text, statement);
      if (excuse) return unscored("unsupported_language", excuse);
      const outcome = hasRows(actual) ? "fail" : actual.kind === "timeout" ? "timeout" : "error";
      const [right, own] = [
        showRows(wanted.result, queries),
        hasRows(actual) ? showRows(actual, queries) : actual.text,
      ];
      return finish(
        { index: 0, outcome, input: where, expected: right, actual: own },
        hasRows(actual)
          ? `On ${where} it gives ${own}, but the reference gives ${right}.${describeDifference(actual, wanted.result, queries)}`
          : `On ${where} ${describeNoRows(actual)}.`,
      );
    };

    if (code === "")
      return finish({ outcome: "error", actual: "it holds no query" }, "The answer holds no query.");
    const actual = await runner.runOnce(code, task.database, secondsAllowed(limits, expected.result.cpu));
    if (!isRight(actual, expected)) return fail(OWN_DATABASE, actual, expected);
    const { tables } = queries.findUses([reference], schema);
    const readsRows = tables.length === 0 || tables.some((table) => table.hasRows);
    if (readsRows && expected.result.rows.length > 0)
      return finish(undefined, describePass(actual as Rows, expected.result));

    // So far a pass would mean nothing.
    const maker = new DatabaseMaker([reference, code], schema, queries);
    const tried = await tryMade(comparison, maker.make());
    const wrong = tried.find((each) => each && !isRight(each.actual, each.expected));
    if (wrong) {
      const differs = async (databases: MadeDatabase[]): Promise<boolean[]> =>
        (await tryMade(comparison, databases)).map(
          (each) => each !== undefined && !isRight(each.actual, each.expected),
        );
      const smallest = await maker.shrink(wrong.database, differs);
      const [last = wrong] = await tryMade(comparison, [smallest]);
      return fail(`\`${maker.show(last.database)}\``, last.actual, last.expected);
    }
    const usable = tried.filter((each) => each !== undefined);
    return usable.some((each) => each.expected.result.rows.length > 0)
      ? finish(
          undefined,
          `It agrees with the reference on ${count(usable.length, "database")} made from the schema.`,
        )
      : unscored(
          "no_evidence",
          `The reference gives no rows and changes none, on ${OWN_DATABASE} and on those made from its schema. Give a "database" on which it does.`,
        );
  }
}

async function runReference({ task, reference, statement, limits }: Comparison): Promise<Expected> {
  const { runner, database, isStated } = task;
  const run = (code: string): Promise<QueryResult[]> =>
    runner.run(code, [database], referenceLimits(limits).seconds);
  const results = await run(reference);
  const [expected] = await addOrder(results, runner.queries.readOrder(reference), run);
  if (expected) return expected;
  const { text } = results[0] as { text: string };
  const excuse = runner.queries.explainError(reference, text, statement);
  if (excuse) throw new SetUpFault(`The task's reference cannot be run. ${excuse}`, "unsupported_language");
  const advice =
    isStated && runner.queries.findMissingName(text)
      ? ' Give the task a "database", or show its tables in the statement.'
      : "";
  throw new SetUpFault(`The task's reference fails: ${text}.${advice}`);
}

/** Nothing for a database on which the reference fails, or could as well have given other rows. */
async function tryMade(
  { task: { runner }, code, reference, limits }: Comparison,
  databases: MadeDatabase[],
): Promise<({ database: MadeDatabase; actual: QueryResult; expected: Expected } | undefined)[]> {
  const run = (query: string, on: Database[] = databases): Promise<QueryResult[]> =>
    runner.run(query, on, limits.least);
  const backwards = databases.map(({ script }) => ({ script: runner.queries.reverseScript(script) }));
  const [own, forward, reversed] = await Promise.all([run(code), run(reference), run(reference, backwards)]);
  const all = await addOrder(forward, runner.queries.readOrder(reference), run);
  return databases.map((database, at) => {
    const [actual, expected] = [own[at], all[at]];
    const isDeterminate =
      expected?.groups.every(({ rows, size }) => rows.length === size) && isRight(reversed[at], expected);
    return actual && expected && isDeterminate ? { database, actual, expected } : undefined;
  });
}

/** The reference's own rows are right even where its ties could not be found, as with a random order. */
function isRight(actual: QueryResult | undefined, { result, groups }: Expected): boolean {
  return hasRows(actual) && (matches(actual, result, groups) || matches(actual, result, inOrder(result)));
}

function describePass(actual: Rows, expected: Rows): string {
  if (actual.kind === "changes") return `It makes the reference's changes to ${OWN_DATABASE}.`;
  return matches(actual, expected, inAnyOrder(expected))
    ? `It gives the reference's ${count(actual.rows.length, "row")} on ${OWN_DATABASE}.`
    : `On ${OWN_DATABASE} it gives rows that tie with the reference's, where that one's limit cuts them off.`;
}

/** What the two results may be too long to show. */
function describeDifference(actual: Rows, expected: Rows, queries: Queries): string {
  if (actual.kind !== expected.kind) return "";
  if (actual.width !== expected.width)
    return ` It has ${count(actual.width, "column")}, and the reference ${expected.width}.`;
  if (matches(actual, expected, inAnyOrder(expected))) return " Only their order differs.";
  if (actual.kind !== "rows" || Math.max(actual.rows.length, expected.rows.length) <= 3) return "";
  const [lacking, extra] = [findStray(expected.rows, actual.rows), findStray(actual.rows, expected.rows)];
  const sentence = lacking
    ? `it lacks ${showRow(lacking, queries)}`
    : `${showRow(extra ?? [], queries)} is one too many`;
  return ` ${capitalised(sentence)}.`;
}
