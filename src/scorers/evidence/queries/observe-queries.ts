/** Runs the queries of a task on its database, and on those that are made from its schema. */
import { groupBy } from "../../../base/group-by.js";
import type { Database } from "../../queries/database.js";
import { DatabaseMaker, type MadeDatabase } from "../../queries/made-databases.js";
import { describeNoRows, hasRows, type QueryResult } from "../../queries/query-runner.js";
import { identifyRows, showRows } from "../../queries/rows.js";
import type { TaskDatabase } from "../../queries/task-databases.js";
import type { Answer } from "../answers.js";

/** A query that runs, and the samples that hold it. */
export interface Candidate {
  code: string;
  positions: number[];
  /** The models that wrote it. A model's copies are one opinion. */
  votes: number;
  /** On the task's database. */
  result: QueryResult;
}

export interface Contender extends Candidate {
  given: Answer;
  /** On each made database, unless it was given up before. */
  made: (Answer | undefined)[];
  /** The same for those that gave the same answers throughout. */
  behaviour: number;
}

export interface ObservedQueries {
  contenders: Contender[];
  /** Whether the task's own database can show anything. */
  hasGivenRows: boolean;
  /** That database is only the statement's illustration. */
  isStated: boolean;
  /** The first `drawn` are random. The others were shrunk from those, to show differences. */
  databases: MadeDatabase[];
  drawn: number;
  show(database: MadeDatabase): string;
}

const ASKS_FOR_ORDER =
  /\b(?:sort(?:ed|ing)?|ordered|order (?:\w+ ){0,3}by|ascending|descending|alphabetical(?:ly)?|in (?:\w+ ){0,2}order|(?:\w+est|most \w+) first|from (?:the )?\w+(?:est)? to (?:the )?(?:\w+est|low|high|old|young))\b/i;
const SECONDS_ON_MADE = 0.5;
/** Differences between rarer behaviours are shown on the databases as they were drawn. */
const MOST_SHRUNK = 4;

export async function observeQueries(
  candidates: Candidate[],
  task: TaskDatabase,
  { statement, seconds }: { statement: string; seconds: number },
): Promise<ObservedQueries> {
  const { runner, schema } = task;
  const { queries } = runner;
  const order =
    ASKS_FOR_ORDER.test(statement) && !/\bany order\b/i.test(statement) ? "in order" : "in any order";
  const read = (result: QueryResult): Answer =>
    hasRows(result)
      ? {
          identity: identifyRows(result, order),
          get shown() {
            return showRows(result, queries);
          },
        }
      : {
          identity: "!",
          shown: describeNoRows(result),
          failure: result.kind === "timeout" ? "timeout" : "error",
        };
  // Rows that tie may come in any order, so all queries are made to choose the same.
  const settle = ({ code, result }: Candidate): string =>
    (hasRows(result) && queries.readOrder(code)?.breakTies(result.width, "ascending")) || code;
  const ask = async (candidate: Candidate, databases: Database[]): Promise<(Answer | undefined)[]> => {
    const results = await runner.run(settle(candidate), databases, SECONDS_ON_MADE);
    return databases.map((_, at) =>
      results[at] && results[at].kind !== "broken" ? read(results[at]) : undefined,
    );
  };

  const maker = new DatabaseMaker(
    candidates.map(({ code }) => code),
    schema,
    queries,
  );
  const drawn = candidates.length > 1 ? maker.make() : [];
  const answered = await Promise.all(
    candidates.map(async (candidate) => {
      const settled = candidates.length > 1 ? settle(candidate) : candidate.code;
      const result =
        settled === candidate.code ? candidate.result : await runner.runOnce(settled, task.database, seconds);
      return { ...candidate, given: read(result), made: await ask(candidate, drawn) };
    }),
  );
  const votesFor = (group: Candidate[]): number => group.reduce((total, { votes }) => total + votes, 0);
  const behaviours = [
    ...groupBy(answered, ({ given, made }) =>
      JSON.stringify([given, ...made].map((each) => each?.identity)),
    ).values(),
  ]
    .sort((a, b) => votesFor(b) - votesFor(a))
    .map((group, behaviour) => group.map((each): Contender => ({ ...each, behaviour })));

  const [leader, ...rivals] = behaviours.map(([first]) => first as Contender);
  const shrinking = rivals.slice(0, MOST_SHRUNK).map(async (rival) => {
    const start = drawn.find((_, at) => differ(leader?.made[at], rival.made[at]));
    const holds = async (databases: MadeDatabase[]): Promise<boolean[]> => {
      const [one, other] = await Promise.all([ask(leader as Contender, databases), ask(rival, databases)]);
      return one.map((answer, at) => differ(answer, other[at]));
    };
    return start ? [await maker.shrink(start, holds)] : [];
  });
  const shrunk = (await Promise.all(shrinking)).flat().filter((each) => !drawn.includes(each));
  const contenders = await Promise.all(
    behaviours.flat().map(async (each) => ({ ...each, made: [...each.made, ...(await ask(each, shrunk))] })),
  );
  return {
    contenders,
    hasGivenRows: maker.readsRows || schema.tables.length === 0,
    isStated: task.isStated,
    databases: [...drawn, ...shrunk],
    drawn: drawn.length,
    show: (database) => maker.show(database),
  };
}

export function differ(one: Answer | undefined, other: Answer | undefined): boolean {
  return one !== undefined && other !== undefined && one.identity !== other.identity;
}
