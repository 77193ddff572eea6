import { countsOf } from "../base/lists.js";
import { sum } from "./describe.js";

/** The chance that `k` of `n` samples, of which `passing` pass, hold one that passes. `null` if `k` exceeds `n`. */
export function passAtK(n: number, passing: number, k: number): number | null {
  if (k > n) return null;
  if (n - passing < k) return 1;
  let allFail = 1;
  for (let size = n - passing + 1; size <= n; size++) allFail *= 1 - k / size;
  return 1 - allFail;
}

/**
 * Strengths that sum to 1, from `wins[i][j]`, the times that i beat j (a tie is half a win each). Without a chain of
 * wins from every player to every other, half a win is added each way, and `smoothed` says so.
 */
export function bradleyTerry(wins: number[][]): { strengths: number[]; smoothed: boolean } {
  const reachesAll = (beats: (a: number, b: number) => boolean): boolean => {
    const reached = new Set(wins.length > 0 ? [0] : []);
    for (const from of reached) for (const to of wins.keys()) if (beats(from, to)) reached.add(to);
    return reached.size === wins.length;
  };
  const given = (a: number, b: number): number => (a === b ? 0 : (wins[a]?.[b] ?? 0));
  const smoothed = !reachesAll((a, b) => given(a, b) > 0) || !reachesAll((a, b) => given(b, a) > 0);
  const won = (a: number, b: number): number => given(a, b) + (smoothed && a !== b ? 0.5 : 0);
  let strengths = wins.map(() => 1 / wins.length);
  for (let round = 0, change = 1; round < 100_000 && change > 1e-12 && wins.length > 1; round++) {
    const next = strengths.map(
      (own, a) =>
        sum(strengths.map((_, b) => won(a, b))) /
        sum(strengths.map((other, b) => (won(a, b) + won(b, a)) / (own + other))),
    );
    const scaled = next.map((strength) => strength / sum(next));
    change = Math.max(...scaled.map((strength, at) => Math.abs(strength - (strengths[at] as number))));
    strengths = scaled;
  }
  return { strengths, smoothed };
}

/** MBR-exec: for each program, how many gave the same output, itself included. `null` is a failed run, and matches nothing. */
export function outputConsensus(outputs: (string | null)[]): number[] {
  const counts = countsOf<string | null>(outputs.filter((output) => output !== null));
  return outputs.map((output) => counts.get(output) ?? 0);
}

/** CodeT: for each program, the tests that it passed, times the root of the number of programs that passed just those. */
export function testConsensus(passed: boolean[][]): number[] {
  return outputConsensus(passed.map(String)).map(
    (alike, at) => Math.sqrt(alike) * (passed[at] as boolean[]).filter(Boolean).length,
  );
}
