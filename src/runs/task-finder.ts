/** Finds the task of a sample that names it only by a number, by `name`, or by its place in a list. */

import { RowProblem } from "../base/errors.js";
import { count, shorten } from "../base/text.js";
import type { Row } from "../records/row.js";
import type { Fields } from "../records/sample.js";
import type { Spool } from "./spool.js";

/** The end of a statement tells tasks apart, since many open alike. */
const ENDING_SIZE = 300;
const SHORTEST_ENDING = 10;

export type Named = Pick<Fields, "id" | "task_id">;

interface Listed {
  id: string;
  ending: string | undefined;
}

/** For one file of samples. */
export class TaskFinder {
  private tasks: Listed[] | undefined;
  private byNumber: Map<string, string | undefined> | undefined;
  private last: { row: Row; id: string | undefined } | undefined;
  /** From a list's place to its task's. */
  private shift = 0;
  /** Whether the programs repeat their task's statement, until the first one shows that they do not. */
  private echoes = true;
  private joinedByOrder = 0;
  private hasSaidNumbers = false;

  constructor(
    private readonly spool: Spool,
    private readonly file: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** The id of the row's task, or the given one if no task fits. */
  idOf(own: Named, row: Row): string | undefined {
    if (this.last?.row !== row) this.last = { row, id: this.find(own, row) };
    return this.last.id;
  }

  taskOf(own: Named, row: Row): Fields | undefined {
    return this.spool.task(this.idOf(own, row) ?? own.id ?? "");
  }

  private find({ id, task_id: given }: Named, row: Row): string | undefined {
    // CodeContests and MultiPL-E call a task's id its `name`.
    const { name } = row.values;
    if (given === undefined)
      return id === undefined && typeof name === "string" && this.spool.task(name) ? name : undefined;
    if (row.isListed && this.listed().length > 0) return this.byPlace(row);
    if (!/^\d+$/.test(given) || this.spool.task(given)) return given;
    const found = this.numbered().get(findNumber(given) as string);
    if (found !== undefined && !this.hasSaidNumbers) {
      this.warn(
        `${this.file} names its tasks by number, so "${given}" is taken to be "${shorten(found, 80)}".`,
      );
      this.hasSaidNumbers = true;
    }
    return found ?? given;
  }

  /** For when all rows have been seen. */
  finish(): void {
    const { length } = this.tasks ?? [];
    if (this.joinedByOrder > 0 && this.joinedByOrder < length && !this.echoes)
      this.warn(
        `${this.file} lists programs for ${count(this.joinedByOrder, "task")} without ids. They are taken to be the first of the ${length} in the tasks file.`,
      );
  }

  /** The harness may have run a part of the tasks, so a statement that the programs repeat outranks their order. */
  private byPlace({ values, key }: Row): string {
    const tasks = this.listed();
    const [program = ""] = values.completion as string[];
    const fits = (task: Listed | undefined): boolean =>
      task?.ending !== undefined && program.includes(task.ending);
    let at = Number(key) + this.shift;
    if (this.echoes && !fits(tasks[at])) {
      const found = tasks.findIndex(fits);
      if (found >= 0) at = found;
      else if (this.joinedByOrder === 0) this.echoes = false;
    }
    const task = tasks[at];
    if (!task)
      throw new RowProblem(
        `the tasks file has only ${count(tasks.length, "task")}, and these programs come after the last. Pass the tasks that they were written for, in the same order.`,
      );
    this.shift = at - Number(key);
    this.joinedByOrder++;
    return task.id;
  }

  private listed(): Listed[] {
    this.tasks ??= Array.from(this.spool.tasks(), (task) => ({
      id: task.task_id as string,
      ending: findEnding(task),
    }));
    return this.tasks;
  }

  /** A number that ends the ids of two tasks names neither. */
  private numbered(): Map<string, string | undefined> {
    if (this.byNumber) return this.byNumber;
    this.byNumber = new Map();
    for (const { id } of this.listed()) {
      const number = findNumber(id);
      if (number !== undefined) this.byNumber.set(number, this.byNumber.has(number) ? undefined : id);
    }
    return this.byNumber;
  }
}

/** "15" for "0015", "APPS/15" and "ClassEval_15". */
function findNumber(id: string): string | undefined {
  return /^(?:[a-z][a-z+-]{0,40}[/_])?0{0,10}(\d{1,10})$/i.exec(id)?.[1];
}

function findEnding({ prompt, problem }: Fields): string | undefined {
  const statement = (prompt ?? problem ?? "").trim();
  return statement.length < SHORTEST_ENDING ? undefined : statement.slice(-ENDING_SIZE);
}
