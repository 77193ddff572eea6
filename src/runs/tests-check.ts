/** What loading the input adds when the tests are going to be run. */

import { RowProblem } from "../base/errors.js";
import { count, shorten } from "../base/text.js";
import type { BadRow, Place } from "../records/row.js";
import type { Fields, Sample } from "../records/sample.js";
import { checkTests } from "../records/tests/read-tests.js";
import type { Scorer } from "./scorer.js";

const MOST_TASKS_NAMED = 3;

/** A user's rubric or scorer may need `tests` too, and is free to keep anything there. */
export function runsTests({ name, needs }: Scorer): boolean {
  return name === "tests" && Boolean(needs?.includes("tests"));
}

export class TestsCheck {
  /** Samples of tasks that the tasks file lacks. */
  readonly strays: BadRow[] = [];
  private readonly strayTasks = new Set<string>();
  private readonly needReference = new Set<string>();
  private firstTask: string | undefined;

  task(task: Fields & { task_id: string }): void {
    this.firstTask ??= task.task_id;
    if (task.tests !== undefined && checkTests(task).needsReference) this.needReference.add(task.task_id);
  }

  sample(sample: Sample, hasOwnTests: boolean): void {
    const needsReference = hasOwnTests
      ? checkTests(sample).needsReference
      : this.needReference.has(sample.task_id);
    if (needsReference && !sample.reference)
      throw new RowProblem(
        'some tests have no expected result, and there is no "reference" to give one. Add it, or write each test as {"args": […], "expected": …} or {"stdin": "…", "stdout": "…"}.',
      );
  }

  addStray(place: Place, taskId: string): void {
    const name = `"${shorten(taskId, 80)}"`;
    if (this.strayTasks.size <= MOST_TASKS_NAMED) this.strayTasks.add(name);
    this.strays.push({ place, problem: `its task ${name} is not in the tasks file.` });
  }

  describeStrays(): string {
    const names = [...this.strayTasks].map((name, at) => (at < MOST_TASKS_NAMED ? name : "…")).join(", ");
    return `Skipped ${count(this.strays.length, "sample")} whose task is not in the tasks file: ${names}.`;
  }

  describeMismatch(): string {
    const example =
      this.firstTask === undefined ? "" : `, whose ids are like "${shorten(this.firstTask, 80)}"`;
    return `${this.describeStrays()} No sample is left. Check that these are the right tasks${example}.`;
  }
}
