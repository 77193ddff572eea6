/** From what a task's queries gave to each one's evidence. It runs nothing. */
import { count } from "../../../base/text.js";
import { OF_QUERIES } from "../../../records/signs.js";
import { mean, sum } from "../../../stats/describe.js";
import { hasRows } from "../../queries/query-runner.js";
import { unproved, weigh } from "../analyse.js";
import type { Answer } from "../answers.js";
import type { Evidence, Trial } from "../findings.js";
import { trialOf } from "../trials.js";
import { type Contender, differ, type ObservedQueries } from "./observe-queries.js";
import { QUERY_WEIGHTS } from "./weights.js";

/** What is known of a query without the others. */
export interface OwnFindings {
  pitfalls: string[];
  /** On the statement's example, if it has one. */
  example?: { isMet: boolean; text: string };
}

/** The votes for each answer on one database, the most common first. */
type Tally = Map<string, { answer: Answer; votes: number }>;

const MOST_DISPUTES = 6;
const ONLY_ONE =
  "Of queries that differ only one can be right, so it gets no more than its share of the votes.";

export class QueryPeers {
  private readonly onGiven: Tally;
  private readonly onMade: Tally[];
  /** One query of each behaviour, the most common first, with the votes of all. */
  private readonly behaviours: Contender[] = [];
  /** The votes of all but one sample. */
  private readonly others: number;
  private readonly bySize: number[];

  constructor(private readonly observed: ObservedQueries) {
    const { contenders, databases } = observed;
    for (const each of contenders)
      this.behaviours[each.behaviour] = {
        ...each,
        votes: each.votes + (this.behaviours[each.behaviour]?.votes ?? 0),
      };
    this.others = sum(contenders.map(({ votes }) => votes)) - 1;
    this.onGiven = tally(contenders, ({ given }) => given);
    this.onMade = databases.map((_, at) => tally(contenders, ({ made }) => made[at]));
    this.bySize = [...databases.keys()].sort((a, b) => (databases[a]?.size ?? 0) - (databases[b]?.size ?? 0));
  }

  analyse(contender: Contender, { pitfalls, example }: OwnFindings): Evidence {
    const { given, result, behaviour } = contender;
    const { hasGivenRows, isStated, drawn } = this.observed;
    const found = { isRefuted: false, behaviour };
    const runs =
      hasGivenRows || given.failure
        ? `On the task's database ${describeAnswer(given)}.`
        : "It runs on the task's tables.";
    if (this.others === 0 && !example && pitfalls.length === 0) {
      const reason = `${runs} No other sample could be compared with this one.`;
      return {
        ...found,
        probability: null,
        cause: "no_evidence",
        stage: "none",
        reason,
        facts: [runs],
        features: {},
      };
    }
    const alike = (this.behaviours[behaviour] as Contender).votes - 1;
    const features = {
      given: hasGivenRows ? this.lead(given, this.onGiven) : this.leadOnMade(contender, () => true),
      tame: this.leadOnMade(contender, ({ isTame }) => isTame),
      support: Math.log((alike + 1) / (this.others + 1)),
      nothing: Number(
        hasGivenRows && (!hasRows(result) || result.rows.every((row) => row.every((cell) => cell === null))),
      ),
      example: example ? (example.isMet ? 1 : -1) : 0,
      pitfalls: pitfalls.length,
    };
    // Without real rows, a query must be right on every database, and only one behaviour can be.
    const most = hasGivenRows && !isStated ? 1 : (alike + 1) / (this.others + 1);
    const where = [
      hasGivenRows && "the task's database",
      drawn > 0 && `${count(drawn, "database")} made from the schema`,
    ]
      .filter(Boolean)
      .join(" and ");
    const agreement =
      this.others === 0
        ? []
        : [
            `${where ? `On ${where} it agrees throughout with` : "It is the same query as"} ${alike} of ${count(this.others, "other sample")}.`,
          ];
    const facts = [example?.text ?? [], this.describeDissent(contender), agreement, pitfalls].flat();
    return {
      ...found,
      probability: unproved(Math.min(most, weigh(features, QUERY_WEIGHTS))),
      stage: this.others > 0 || !example ? "new inputs" : "examples",
      reason: facts.join(" "),
      facts,
      features,
      weighing: { weights: QUERY_WEIGHTS, wording: OF_QUERIES, lastWord: { down: ONLY_ONE } },
    };
  }

  /** For each behaviour, the smallest database on which it parts from the most common one. */
  listDisputes(): Trial[] {
    const { contenders, databases, show } = this.observed;
    const [leader, ...rivals] = this.behaviours;
    const places = new Set(
      rivals.slice(0, MOST_DISPUTES).map((rival) => this.findSmallest(leader as Contender, rival)),
    );
    return [...places].flatMap((at) => {
      const database = databases[at ?? -1];
      const answers = contenders.flatMap(({ positions, made }) =>
        positions.map((position): [number, Answer | undefined] => [position, made[at ?? -1]]),
      );
      return database ? [trialOf(database.script, show(database), answers)] : [];
    });
  }

  /** From -1 to 1: how far this answer is ahead of the most common other one. Few samples say little. */
  private lead(answer: Answer | undefined, votes: Tally): number {
    const [first, second] = votes.values();
    const rival = first?.answer.identity === answer?.identity ? second : first;
    const own = answer && !answer.failure ? votes.get(answer.identity)?.votes : 0;
    return ((own ?? 0) - (rival?.votes ?? 1)) / (this.others + 2);
  }

  /** Over the databases on which not all agree, since only those tell anything. */
  private leadOnMade({ made }: Contender, isCounted: (database: { isTame: boolean }) => boolean): number {
    const { databases, drawn } = this.observed;
    const leads = databases.slice(0, drawn).flatMap((database, at) => {
      const votes = this.onMade[at] as Tally;
      return votes.size > 1 && isCounted(database) ? [this.lead(made[at], votes)] : [];
    });
    return leads.length === 0 ? this.others / (this.others + 2) : mean(leads);
  }

  private findSmallest(one: Contender, other: Contender): number | undefined {
    return this.bySize.find((at) => differ(one.made[at], other.made[at]));
  }

  /** How it differs from the most common of the other behaviours. */
  private describeDissent(contender: Contender): string[] {
    const { databases, show } = this.observed;
    const rival = this.behaviours.find(({ behaviour }) => behaviour !== contender.behaviour);
    if (!rival) return [];
    const contrast = (own: Answer, other: Answer, votes: Tally): string => {
      const many = votes.get(other.identity)?.votes ?? 0;
      const theirs = `${other.failure ? "fail" : "give"}${many === 1 ? "s" : ""}${other.failure ? "" : ` ${other.shown}`}`;
      return `${describeAnswer(own)}; ${many} of ${count(this.others, "other sample")} ${theirs}.`;
    };
    const at = this.findSmallest(contender, rival) ?? -1;
    const [database, own, other] = [databases[at], contender.made[at], rival.made[at]];
    const [leader] = this.onGiven.values();
    const onGiven = database ? leader?.answer : rival.given;
    return [
      onGiven &&
        differ(contender.given, onGiven) &&
        `On the task's database ${contrast(contender.given, onGiven, this.onGiven)}`,
      database &&
        own &&
        other &&
        `On \`${show(database)}\` ${contrast(own, other, this.onMade[at] as Tally)}`,
    ].filter((text) => typeof text === "string");
  }
}

function describeAnswer({ failure, shown }: Answer): string {
  return failure ? shown : `it gives ${shown}`;
}

function tally(contenders: Contender[], ask: (contender: Contender) => Answer | undefined): Tally {
  const votes: Tally = new Map();
  for (const contender of contenders) {
    const answer = ask(contender);
    if (answer)
      votes.set(answer.identity, {
        answer: votes.get(answer.identity)?.answer ?? answer,
        votes: (votes.get(answer.identity)?.votes ?? 0) + contender.votes,
      });
  }
  return new Map([...votes].sort(([, a], [, b]) => b.votes - a.votes));
}
