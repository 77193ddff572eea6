/** Each task's kill matrix: what its base tests miss, against the other tests that stay. */
import { count, formatCount } from "../../../base/text.js";
import {
  type Block,
  type Content,
  fold,
  heading,
  list,
  note,
  search,
  section,
  sentence,
  terms,
} from "../../../report/blocks.js";
import { column, table } from "../../../report/table.js";
import { chip, quoted, soft, strong, type Text } from "../../../report/text.js";
import { type Kills, killingTests, NO_KILLS, slipsPastBase } from "../matrix/matrix.js";
import { overlap, testsIn } from "../matrix/test-set.js";
import type { ReducedTask } from "../reduce-all.js";

const MOST_TASKS = 1000;
const MOST_OPEN = 3;
const MOST_ROWS = 40;
const MOST_COLUMNS = 40;
const REASONS = { base: "base", cover: "needed", spare: "spare", context: "context" };

interface Row extends Kills {
  kind: string;
  name: string;
}

export function tasksSection(tasks: ReducedTask[]): Block {
  return section("Which tests kill what", [
    note(
      `A task shows what its base tests miss, against the tests that stay, and the mutants that survive every test. matrix.jsonl has every test${tasks.length > MOST_TASKS ? ", and the other tasks" : ""}.`,
    ),
    search("Filter by task, model or code, or type “survive”"),
    tasks
      .slice(0, MOST_TASKS)
      .map((task) =>
        fold(describeTask(task), [killMatrix(task), gaps(task)], { isOpen: tasks.length <= MOST_OPEN }),
      ),
  ]);
}

function describeTask({ taskId, kept, matrix: { samples, mutants, costs, base } }: ReducedTask): Text {
  const slipping = samples.filter(slipsPastBase).length;
  const survivors = mutants.filter((mutant) => killingTests(mutant) === 0n).length;
  return [
    strong(taskId),
    soft(`${formatCount(kept.length)} of ${count(costs.length, "test")}`),
    slipping > 0 && chip(`${count(slipping, "wrong sample")}${base === 0n ? "" : " past the base"}`),
    survivors > 0 && chip(count(survivors, "survivor"), "warn"),
  ];
}

function killMatrix(task: ReducedTask): Content {
  const rows = matrixRows(task);
  const extra = task.kept.filter(({ why }) => why !== "base");
  const tests = extra.slice(0, MOST_COLUMNS);
  const firstGrown = task.matrix.costs.length - task.grown;
  const hasBase = task.matrix.base !== 0n;
  return [
    rows.length === 0 &&
      note(`No sample, mutant or branch needs a test here${hasBase ? ", beyond the base tests" : ""}.`),
    table(
      rows.slice(0, MOST_ROWS),
      [
        column("● kills or takes it, T by a timeout, ? undecided", ({ kind, name }) => [
          soft(`${kind} `),
          withCode(name),
        ]),
        ...tests.map(({ test, input, why }) =>
          column<Row>(
            { text: String(test), style: why === "cover" ? "strong" : undefined, hint: input },
            (row) => killMark(row, test),
          ),
        ),
        column("of all tests", (row) => testsIn(killingTests(row)).length),
      ],
      {
        isMatrix: true,
        note: rows.length > MOST_ROWS && `matrix.jsonl has ${count(rows.length - MOST_ROWS, "more row")}.`,
      },
    ),
    tests.length > 0 && heading("The tests that stay", hasBase && ", beside the base tests"),
    terms(
      tests.map(({ test, why, input }) => [
        `${test}, ${REASONS[why]}${test >= firstGrown ? ", new" : ""}`,
        sentence(quoted(input)),
      ]),
    ),
    extra.length > MOST_COLUMNS &&
      note(`tasks.jsonl has ${count(extra.length - MOST_COLUMNS, "more test")}.`),
  ];
}

/** What no test at all catches. */
function gaps({ matrix: { mutants, branches } }: ReducedTask): Content {
  const survivors = mutants
    .filter((mutant) => killingTests(mutant) === 0n)
    .map(
      ({ line, change, code, undecided }): Text => [
        withCode(`Line ${line}: ${change}`),
        soft(" in "),
        quoted(code),
        undecided !== 0n && soft(` (${count(testsIn(undecided).length, "slow test")} not run)`),
      ],
    );
  const untaken = branches
    .filter(({ tests }) => tests === 0n)
    .map(({ line, description }) => withCode(`Line ${line}: ${description}`));
  return [
    list(survivors, { title: "Mutants that survive every test" }),
    list(untaken, { title: "Branches that no test takes" }),
  ];
}

function matrixRows({ matrix: { samples, mutants, branches, base } }: ReducedTask): Row[] {
  const ofReference = [
    ...mutants.map((row) => ({ ...row, kind: "mutant", name: `line ${row.line}: ${row.change}` })),
    ...branches.map(({ line, description, tests }) => ({
      ...NO_KILLS,
      failed: tests,
      kind: "branch",
      name: `line ${line}: ${description}`,
    })),
  ];
  return [
    ...samples
      .filter(slipsPastBase)
      .map((row) => ({ ...row, kind: "sample", name: `${row.model}, ${row.id}` })),
    ...ofReference.filter((row) => killingTests(row) !== 0n && !overlap(killingTests(row), base)),
  ];
}

function killMark({ failed, timedOut, undecided }: Kills, test: number): string {
  const only = 1n << BigInt(test);
  if (overlap(failed, only)) return "●";
  return overlap(timedOut, only) ? "T" : overlap(undecided, only) ? "?" : "";
}

/** Descriptions of mutants and branches quote code in backticks. */
function withCode(text: string): Text {
  return text.split("`").map((piece, at) => (at % 2 === 1 ? quoted(piece) : piece));
}
