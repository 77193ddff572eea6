import { isUnfinished, type Score } from "../../records/score.js";
import { mean, rounded, standardDeviation, tidy } from "../../stats/describe.js";

export function combineRepeats(scores: Score[]): Score {
  return scores.length === 1
    ? (scores[0] as Score)
    : { ...average(scores), repeats: scores.map(({ value }) => value) };
}

export function combineJudges(scores: [judge: string, score: Score][]): Score {
  const all = scores.map(([, score]) => score);
  return all.length === 1
    ? (all[0] as Score)
    : { ...average(all), repeats: undefined, judges: Object.fromEntries(scores) };
}

/** The mean of the scores that have a value, with the reason of the one nearest to it. */
function average(scores: Score[]): Score {
  // A value from half the calls would change when the run is resumed.
  const unfinished = scores.find(isUnfinished);
  const valued = scores.filter((score): score is Score & { value: number } => score.value !== null);
  if (unfinished || valued.length === 0) return { ...(unfinished ?? (scores[0] as Score)) };

  const values = valued.map(({ value }) => value);
  const value = tidy(mean(values));
  const nearest = valued.reduce((best, score) =>
    Math.abs(score.value - value) < Math.abs(best.value - value) ? score : best,
  );
  const expected = valued.flatMap((score) => score.expected ?? []);
  const spread = standardDeviation(values);
  const names = nearest.dimensions && Object.keys(nearest.dimensions);
  return {
    ...nearest,
    value,
    expected: expected.length === valued.length ? tidy(mean(expected)) : undefined,
    spread: spread && rounded(spread, 9),
    dimensions:
      names &&
      Object.fromEntries(
        names.map((name) => [name, average(valued.map(({ dimensions }) => dimensions?.[name] as Score))]),
      ),
  };
}
