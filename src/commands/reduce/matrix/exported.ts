/** A line of `matrix.jsonl`. */

import type { ReducedTask } from "../reduce-all.js";
import type { KeptTest } from "../selection/confirm.js";
import type { Kills } from "./matrix.js";
import { testsIn } from "./test-set.js";

const MATRIX_FORMAT_VERSION = 1;

/** Tests are numbered from 0, through the base suite and then the other. A test in none of the lists was passed. */
interface ExportedKills {
  failed: number[];
  timed_out: number[];
  undecided: number[];
}

export interface ExportedMatrix {
  format_version: number;
  task_id: string;
  tests: number;
  /** How many of the last tests `--grow` added. */
  grown: number;
  base: number[];
  kept: KeptTest[];
  /** No smaller cover exists. */
  exact: boolean;
  costs: number[];
  /** The wrong ones. */
  samples: (ExportedKills & { id: string; model: string; passes_base: boolean })[];
  mutants: (ExportedKills & { line: number; change: string; code: string })[];
  branches: { line: number; description: string; tests: number[] }[];
}

export function exportMatrix({ taskId, matrix, kept, grown, withAll }: ReducedTask): ExportedMatrix {
  const listed = ({ failed, timedOut, undecided }: Kills): ExportedKills => ({
    failed: testsIn(failed),
    timed_out: testsIn(timedOut),
    undecided: testsIn(undecided),
  });
  return {
    format_version: MATRIX_FORMAT_VERSION,
    task_id: taskId,
    tests: matrix.costs.length,
    grown,
    base: testsIn(matrix.base),
    kept,
    exact: withAll.cover.isExact,
    costs: matrix.costs,
    samples: matrix.samples
      .filter(({ score }) => score.value === 0)
      .map((row) => ({ id: row.id, model: row.model, passes_base: row.passesBase, ...listed(row) })),
    mutants: matrix.mutants.map((row) => ({
      line: row.line,
      change: row.change,
      code: row.code,
      ...listed(row),
    })),
    branches: matrix.branches.map(({ tests, ...branch }) => ({ ...branch, tests: testsIn(tests) })),
  };
}
