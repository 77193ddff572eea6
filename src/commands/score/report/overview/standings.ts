/** The models in order, and the sentences that say how sure that order is. */
import { count, shorten } from "../../../../base/text.js";
import { formatScore } from "../../../../report/figures.js";
import type { Bounds, Lead, Ranked } from "../../../../runs/ranking.js";
import type { MetricSummary } from "../../../../runs/summary.js";
import type { Stats } from "../../../../runs/tally.js";
import { FEW_TASKS } from "../../../../stats/clustered-mean.js";
import { formatScoreInterval, rankedModels } from "../wording.js";

const MOST_NAMED = 3;
const LONGEST_NAME = 200;

export interface Standing extends Ranked {
  stats: Stats;
}

/** Of the models that are ranked, or of the only one. */
export function listStandings(metric: MetricSummary): Standing[] {
  const ranked: Ranked[] = metric.ranking?.models ?? rankedModels(metric).map(([model]) => ({ model }));
  return ranked.map((each) => ({ ...each, stats: metric.models[each.model] as Stats }));
}

/** The answer, and then how sure it is. */
export function describeStandings(name: string, metric: MetricSummary): [string, string] {
  const standings = listStandings(metric);
  const [only, second] = standings.filter(({ stats }) => stats.n > 0);
  if (!only) return [`No sample has a score on ${name}.`, ""];
  if (!second) {
    const whose = standings.length > 1 ? `Only ${listed([only])} has scores. Its` : "The";
    const answer = `${whose} mean on ${name} is ${formatScore(only.stats.mean, metric)}.`;
    return [answer, describeMean(only.stats, metric) + leftOut(only.stats)];
  }
  const [answer, certainty] = describeDoubt(name, metric, standings) ?? describeLead(name, metric, standings);
  const unranked = Object.keys(metric.models).length - standings.length;
  const rest = unranked > 0 ? ` Not ranked: the ${count(unranked, "model")} with the lowest means.` : "";
  return [answer, (certainty + rest).trim()];
}

function trailing(standings: Standing[], lead: Lead): Standing[] {
  return standings.filter(({ against_first }) => against_first?.lead === lead);
}

/** Why no model can be named the best, if none can. */
function describeDoubt(
  name: string,
  metric: MetricSummary,
  standings: Standing[],
): [string, string] | undefined {
  const first = standings[0] as Standing;
  const answer = `No model can be named the best on ${name}.`;
  const open = trailing(standings, "unscored");
  if (open[0]) {
    const { tasks = 0, first: ofFirst, own } = open[0].against_first ?? {};
    const range = ([least, most]: Bounds): string =>
      [...new Set([least, most])].map((value) => formatScore(value, metric)).join(" to ");
    const figures =
      ofFirst && own
        ? `: on the ${count(tasks, "task")} that they share, ${listed([first])} has ${range(ofFirst)}, and ${listed([open[0]])} ${range(own)}`
        : "";
    return [answer, `Unscored samples could change the order of ${listed([first, ...open])}${figures}.`];
  }
  const unshared = trailing(standings, "unshared");
  if (unshared.length > 0) return [answer, `${listed([first])} shares no task with ${listed(unshared)}.`];
  return trailing(standings, "behind").length > 0
    ? [answer, "Each is behind some other on the tasks that those two share."]
    : undefined;
}

function describeLead(name: string, metric: MetricSummary, standings: Standing[]): [string, string] {
  const [first, second] = standings as [Standing, Standing];
  const [level, close] = [trailing(standings, "tie"), trailing(standings, "noise")];
  const { tasks = 0, first: [ofFirst] = [], own: [, ofSecond] = [] } = second.against_first ?? {};
  const isPlain = metric.ranking?.same_tasks;
  const mean = isPlain ? `, at ${formatScore(first.stats.mean, metric)}` : ", on shared tasks";
  const answer =
    level.length > 0
      ? `${listed([first, ...level])} tie on ${name}${mean}.`
      : `${listed([first])} scores highest on ${name}${mean}.`;
  const figures = isPlain
    ? ""
    : `On the ${count(tasks, "task")} that it shares with ${listed([second])}, ${listed([first])} has ${formatScore(ofFirst, metric)} against ${formatScore(ofSecond, metric)}. `;
  const lead = level.length > 0 ? "Their lead" : "Its lead";
  const fewest = Math.min(...close.map(({ against_first }) => against_first?.tasks ?? 0));
  const few = fewest < FEW_TASKS ? `, with only ${count(fewest, "task")} to go by` : "";
  const others = standings.length > 2 ? "every other model" : listed([second]);
  const certainty =
    close.length > 0
      ? `${lead} over ${listed(close)} is within noise${few}.`
      : level.length === 0 && `${lead} over ${others} is more than noise.`;
  const counted =
    metric.unscored > 0 && ` That counts ${count(metric.unscored, "unscored sample")} against it.`;
  return [answer, figures + (certainty ? certainty + (counted || "") : "")];
}

function leftOut({ unscored }: Stats): string {
  return unscored > 0 ? ` That mean leaves out ${count(unscored, "unscored sample")}.` : "";
}

function describeMean(stats: Stats, metric: MetricSummary): string {
  const over = `${count(stats.n, "sample")} of ${count(stats.tasks, "task")}`;
  const caution = stats.tasks < FEW_TASKS ? " With so few tasks, that is probably too narrow." : "";
  return stats.low === null
    ? `That is over ${over}, too few for an interval.`
    : `Its 95% interval is ${formatScoreInterval(stats, metric)}, over ${over}.${caution}`;
}

function listed(standings: Standing[]): string {
  const names = standings.map(({ model }) => shorten(model, LONGEST_NAME));
  const shown =
    names.length > MOST_NAMED + 1
      ? [...names.slice(0, MOST_NAMED), count(names.length - MOST_NAMED, "other")]
      : names;
  return new Intl.ListFormat("en-GB").format(shown);
}
