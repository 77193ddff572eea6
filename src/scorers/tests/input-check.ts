/** What loading the input adds when the tests are going to be run. */
import { isDeepStrictEqual } from "node:util";
import { AssizeError, RowProblem } from "../../base/errors.js";
import { count, isRecord, shorten } from "../../base/text.js";
import { patchTestsOf } from "../../datasets/swe-bench/patch-tests.js";
import { checkTests, onceForNeighbours } from "../../input/read-tests.js";
import { findQueryLanguage } from "../../records/database.js";
import type { BadRow } from "../../records/row.js";
import type { Fields, Sample } from "../../records/sample.js";
import type { Arrival, Input, InputCheck } from "../../runs/reading.js";
import type { Spool } from "../../runs/spool.js";
import { mayBeSlow } from "./slow-tests.js";

const MOST_TASKS_NAMED = 3;

export class TestsCheck implements InputCheck {
  /** Samples of tasks that the tasks file lacks. */
  private readonly strays: BadRow[] = [];
  private readonly strayTasks = new Set<string>();
  private readonly needReference = new Set<string>();
  private hasUnusedChecker = false;
  private firstTask: string | undefined;
  private readonly checkOwn = onceForNeighbours((sample: Sample) => this.check(sample));

  constructor(
    private readonly input: Input,
    private readonly spool: Spool,
  ) {}

  task(task: Fields & { task_id: string }): void {
    this.firstTask ??= task.task_id;
    if (task.tests !== undefined && this.check(task).needsReference) this.needReference.add(task.task_id);
  }

  private check(fields: Fields & { task_id: string }): { needsReference: boolean } {
    if (patchTestsOf(fields)) return { needsReference: false };
    const checked = checkTests(fields);
    if (mayBeSlow(fields)) this.spool.markSlow(fields.task_id);
    if (typeof fields.checker === "string" && !checked.hasChecker && !this.hasUnusedChecker) {
      this.hasUnusedChecker = true;
      this.input.warn(
        `The "checker" ${JSON.stringify(shorten(fields.checker, 40))} is not used. A checker is a program or the path of one, for argument lists or standard input.`,
      );
    }
    return checked;
  }

  /** Data sets drop tasks from one version to the next, so old samples name tasks that can no longer be tested. */
  leavesOut({ sample, given, place, canBeScored }: Arrival): boolean {
    const { tasks, skipInvalid } = this.input;
    if (tasks === undefined || given.task_id === undefined || this.spool.task(given.task_id)) return false;
    if (
      sample.tests !== undefined ||
      (findQueryLanguage(sample) && sample.reference) ||
      (skipInvalid && canBeScored())
    )
      return false;
    const name = `"${shorten(sample.task_id, 80)}"`;
    if (this.strayTasks.size <= MOST_TASKS_NAMED) this.strayTasks.add(name);
    this.strays.push({ place, problem: `its task ${name} is not in the tasks file.` });
    return true;
  }

  sample({ sample, given: { tests: own }, place }: Arrival): void {
    const ofTask = this.spool.task(sample.task_id)?.tests;
    const needsReference =
      own !== undefined && ofTask === undefined
        ? this.checkOwn(sample).needsReference
        : this.needReference.has(sample.task_id);
    if (needsReference && !sample.reference)
      throw new RowProblem(
        'some tests have no expected result, and there is no "reference" to give one. Add it or a "checker", or write each test as {"args": […], "expected": …} or {"stdin": "…", "stdout": "…"}.',
      );
    if (own !== undefined && ofTask !== undefined && !isPartOf(own, ofTask))
      this.input.warn(`${place.file} has tests of its own. Where a task has tests, only those are run.`);
  }

  finish(kept: number): BadRow[] {
    if (this.strays.length === 0) return [];
    const names = [...this.strayTasks].map((name, at) => (at < MOST_TASKS_NAMED ? name : "…")).join(", ");
    const skipped = `Skipped ${count(this.strays.length, "sample")} whose task is not in the tasks file: ${names}.`;
    if (kept === 0) {
      const example =
        this.firstTask === undefined ? "" : `, whose ids are like "${shorten(this.firstTask, 80)}"`;
      throw new AssizeError(`${skipped} No sample is left. Check that these are the right tasks${example}.`);
    }
    this.input.warn(skipped);
    return this.strays;
  }
}

/** Samples often carry a copy of their task's row, or of some of its columns. */
function isPartOf(own: unknown, whole: unknown): boolean {
  return isDeepStrictEqual(isRecord(own) && isRecord(whole) ? { ...whole, ...own } : own, whole);
}
