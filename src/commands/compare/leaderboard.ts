/** Bradley-Terry strengths of the models that wrote the answers. */
import type { Choice, Side } from "../../records/pair.js";
import { otherSide, worthTo } from "../../records/pair.js";
import {
  bootstrap,
  numberTasks,
  type Resampled,
  type Statistic,
  statisticOf,
} from "../../stats/bootstrap.js";
import { mean } from "../../stats/describe.js";
import { bradleyTerry } from "../../stats/ranking.js";
import { drawsFor } from "./pair-statistics.js";

export const MOST_MODELS = 100;
const MEAN_RATING = 1000;
/** Elo's scale: this many points more mean ten wins to one. */
const POINTS_PER_TENFOLD = 400;
/** About how many rounds a fit takes. */
const ROUNDS = 50;

export interface Game {
  task_id?: string;
  model_a?: string;
  model_b?: string;
  winner: Choice | null;
  /** Where scores decide: the side that has none, if the other has one. */
  unscored?: Side;
}

interface Standing {
  model: string;
  wins: number;
  ties: number;
  losses: number;
  no_verdict: number;
  /** They sum to 1. One model beats another with the chance `own / (own + other)`. */
  strength: Statistic;
  rating: Statistic;
}

export interface Leaderboard {
  /** The strongest first. For this order alone, an unscored answer loses to a scored one. */
  models: Standing[];
  /** No chain of wins leads from every model to every other, so half a win was added each way to every pair of them. */
  smoothed: boolean;
  /** The models that the pairs without a verdict could put level with the first or above it, or that no games link to it. */
  could_lead: string[];
}

/** Ties are half a win each, and pairs without a verdict are left out. `undefined` if no two models met, or past 100 models. */
export function leaderboard(pairs: readonly Game[], seed = 0): Leaderboard | undefined {
  const meetings = pairs.filter(({ model_a, model_b }) => model_a && model_b && model_a !== model_b);
  const games = meetings.filter(({ winner }) => winner);
  const names = modelsIn(games);
  if (names.length === 0 || modelsIn(meetings).length > MOST_MODELS) return undefined;
  const { taskOfRow, tasks } = numberTasks(games.map(({ task_id }, at) => task_id ?? at));
  const played = games.map(({ model_a = "", model_b = "", winner }, at) => ({
    a: names.indexOf(model_a),
    b: names.indexOf(model_b),
    worth: worthTo("a", winner),
    task: taskOfRow[at] as number,
  }));
  const fit = (timesDrawn?: Float64Array): ReturnType<typeof bradleyTerry> => {
    const wins = names.map(() => names.map(() => 0));
    for (const { a, b, worth, task } of played) {
      const times = timesDrawn?.[task] ?? 1;
      ((wins[a] as number[])[b] as number) += times * worth;
      ((wins[b] as number[])[a] as number) += times * (1 - worth);
    }
    return bradleyTerry(wins);
  };
  const draws = drawsFor(played.length + ROUNDS * names.length ** 2);
  const drawn = bootstrap(tasks, { draws, seed }, (timesDrawn) => {
    const { strengths } = fit(timesDrawn);
    const centre = mean(strengths.map(Math.log10));
    return Object.fromEntries(
      strengths.flatMap((strength, at) => [
        [`strength ${at}`, strength],
        [`rating ${at}`, MEAN_RATING + POINTS_PER_TENFOLD * (Math.log10(strength) - centre)],
      ]),
    );
  });
  const models = names.map((model, at): Standing => {
    const own = played.flatMap(({ a, b, worth }) => (a === at ? [worth] : b === at ? [1 - worth] : []));
    const [wins, ties, losses] = [1, 0.5, 0].map((worth) => own.filter((got) => got === worth).length) as [
      number,
      number,
      number,
    ];
    // Smoothing gives a model a rating even in a draw that has none of its tasks.
    const isOfOneTask =
      new Set(played.flatMap(({ a, b, task }) => (a === at || b === at ? task : []))).size < 2;
    const figure = (name: string): Statistic => ({
      ...statisticOf(drawn[`${name} ${at}`] as Resampled),
      ...(isOfOneTask && { low: null, high: null }),
    });
    const no_verdict = meetings.filter((game) => !game.winner && findSide(model, game)).length;
    return { model, wins, ties, losses, no_verdict, strength: figure("strength"), rating: figure("rating") };
  });
  const worth = strengthsIf(meetings, ({ unscored }) => against(unscored));
  models.sort((one, other) => worth(other.model) - worth(one.model));
  return {
    models,
    smoothed: fit().smoothed,
    could_lead: findRivals((models[0] as Standing).model, meetings),
  };
}

function modelsIn(games: readonly Game[]): string[] {
  return [...new Set(games.flatMap(({ model_a, model_b }) => [model_a, model_b] as string[]))].sort();
}

function findSide(model: string, { model_a, model_b }: Game): Side | undefined {
  return model === model_a ? "a" : model === model_b ? "b" : undefined;
}

/** Each model's strength, if `decide` settles the pairs that have no verdict. Those that it leaves open are left out. */
function strengthsIf(
  meetings: readonly Game[],
  decide: (open: Game) => Side | undefined,
): (model: string) => number {
  const positions = new Map(modelsIn(meetings).map((name, at) => [name, at]));
  const wins = Array.from(positions, () => Array.from(positions, () => 0));
  for (const game of meetings) {
    const winner = game.winner ?? decide(game);
    if (!winner) continue;
    const [a, b] = [game.model_a, game.model_b].map((model = "") => positions.get(model)) as [number, number];
    ((wins[a] as number[])[b] as number) += worthTo("a", winner);
    ((wins[b] as number[])[a] as number) += worthTo("b", winner);
  }
  const { strengths } = bradleyTerry(wins);
  return (model) => strengths[positions.get(model) as number] as number;
}

/** Fits again for each other model, as if it had won all its open pairs and the first had lost all its own. */
function findRivals(first: string, meetings: readonly Game[]): string[] {
  const names = modelsIn(meetings);
  const opponents = new Map(names.map((name) => [name, new Set<string>()]));
  for (const { model_a = "", model_b = "" } of meetings) {
    opponents.get(model_a)?.add(model_b);
    opponents.get(model_b)?.add(model_a);
  }
  const linked = new Set([first]);
  for (const model of linked) for (const other of opponents.get(model) ?? []) linked.add(other);
  const hasOpenPairs = meetings.some(({ winner }) => !winner);
  const couldLead = (rival: string): boolean => {
    const strength = strengthsIf(meetings, (game) => findSide(rival, game) ?? against(findSide(first, game)));
    return strength(rival) >= strength(first) * (1 - 1e-9);
  };
  return names.filter((name) => name !== first && (!linked.has(name) || (hasOpenPairs && couldLead(name))));
}

function against(loser: Side | undefined): Side | undefined {
  return loser && otherSide(loser);
}
