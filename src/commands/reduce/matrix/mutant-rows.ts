/** Mutants of a task's reference, and the tests that kill each. */
import { shorten } from "../../../base/text.js";
import { turns } from "../../../base/turns.js";
import { type Mutant, mutantsOf } from "../../../edits/mutants.js";
import { candidateFrom } from "../../../scorers/tests/suite.js";
import { chanceFrom } from "../../../stats/chance.js";
import { DEAR } from "./costs.js";
import { killsOfMutant, type MutantOrder } from "./kills.js";
import type { Matrix, MutantRow } from "./matrix.js";
import type { TaskTrials } from "./task-trials.js";
import { testsIn } from "./test-set.js";

const LONGEST_LINE = 200;

export async function runMutants(
  trials: TaskTrials,
  { costs, base }: Pick<Matrix, "costs" | "base">,
  { maxMutants, slowSeconds, seed }: { maxMutants: number; slowSeconds: number; seed: number },
): Promise<MutantRow[]> {
  const { reference, plan } = trials.context;
  if (!reference) return [];
  const { code, language, entryPoint } = reference;
  const all = await mutantsOf({
    source: code,
    language,
    entryPoint: entryPoint?.split(".").at(-1),
  });
  const order = orderTests(trials, costs, testsIn(base), slowSeconds);
  const lines = code.split("\n");
  // Each waiting run holds a copy of the inputs.
  const inTurn = turns(2 * trials.context.executor.workers);
  const rows = await Promise.all(
    someOfEachKind(all, maxMutants, seed).map(async ({ source, line, change }) => {
      const kills = await inTurn(() =>
        killsOfMutant(trials, candidateFrom({ ...reference, code: source }, plan), order),
      );
      return kills
        ? [{ ...kills, line, change, code: shorten(lines[line - 1]?.trim() ?? "", LONGEST_LINE) }]
        : [];
    }),
  );
  return rows.flat();
}

/** Dear tests are taken as far as the reference needs `slowSeconds` for them. */
function orderTests(
  { tests }: TaskTrials,
  costs: number[],
  base: number[],
  slowSeconds: number,
): MutantOrder {
  const isBase = new Set(base);
  const costOf = (test: number): number => costs[test] as number;
  const extra = [...costs.keys()].filter((test) => !isBase.has(test));
  const dear = extra.filter((test) => costOf(test) >= DEAR).sort((a, b) => costOf(a) - costOf(b));
  let seconds = 0;
  const isAffordable = (test: number): boolean => {
    seconds += tests[test]?.seconds ?? 0;
    return seconds <= slowSeconds;
  };
  return { base, cheap: extra.filter((test) => costOf(test) < DEAR), dear: dear.filter(isAffordable) };
}

/** The kinds take turns, so that a common one cannot crowd out the others. The order stays. */
function someOfEachKind(mutants: Mutant[], most: number, seed: number): Mutant[] {
  const taken = new Map<string, number>();
  const inTurns = chanceFrom(`mutants ${seed}`)
    .shuffled(mutants)
    .map((mutant) => {
      const turn = taken.get(mutant.edit) ?? 0;
      taken.set(mutant.edit, turn + 1);
      return { mutant, turn };
    })
    .sort((a, b) => a.turn - b.turn);
  const chosen = new Set(inTurns.slice(0, most).map(({ mutant }) => mutant));
  return mutants.filter((mutant) => chosen.has(mutant));
}
