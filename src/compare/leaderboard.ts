/** Bradley-Terry strengths of the models that wrote the answers. */
import type { Choice } from "../records/pair.js";
import { worthTo } from "../records/pair.js";
import { bootstrap, numberTasks, type Resampled, type Statistic, statisticOf } from "../stats/bootstrap.js";
import { mean } from "../stats/describe.js";
import { bradleyTerry } from "../stats/ranking.js";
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
}

interface Standing {
  model: string;
  wins: number;
  ties: number;
  losses: number;
  /** They sum to 1. One model beats another with the chance `own / (own + other)`. */
  strength: Statistic;
  rating: Statistic;
}

export interface Leaderboard {
  /** The strongest first. */
  models: Standing[];
  /** No chain of wins leads from every model to every other, so half a win was added each way to every pair of them. */
  smoothed: boolean;
}

/** Ties are half a win each, and pairs without a verdict are left out. `undefined` if no two models met, or past 100 models. */
export function leaderboard(pairs: readonly Game[], seed = 0): Leaderboard | undefined {
  const games = pairs.filter(
    ({ model_a, model_b, winner }) => winner && model_a && model_b && model_a !== model_b,
  );
  const names = [...new Set(games.flatMap(({ model_a, model_b }) => [model_a, model_b] as string[]))].sort();
  if (names.length === 0 || names.length > MOST_MODELS) return undefined;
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
    const figure = (name: string): Statistic => statisticOf(drawn[`${name} ${at}`] as Resampled);
    return { model, wins, ties, losses, strength: figure("strength"), rating: figure("rating") };
  });
  models.sort((one, other) => (other.strength.value ?? 0) - (one.strength.value ?? 0));
  return { models, smoothed: fit().smoothed };
}
