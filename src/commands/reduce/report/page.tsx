import type { JSX } from "preact";
import { count, formatCount } from "../../../base/text.js";
import { htmlDocument } from "../../../report/document.js";
import { Figures, Findings, Notices, PageTop, SkippedRows } from "../../../report/page-parts.js";
import { killersOf, slipsPastBase } from "../matrix.js";
import type { ReducedTask } from "../reduce-all.js";
import type { ReduceFigures, ReduceSummary } from "../summary.js";
import { testsIn } from "../test-set.js";
import { KillMatrix, WithCode } from "./matrix.js";
import { describeReduceGate, findingsOf, leaveOneOutTable, reachTable } from "./tables.js";

const TITLE = "Assize reduction";
const MOST_TASKS = 1000;

export function reducePage(summary: ReduceSummary, tasks: ReducedTask[]): string {
  const { gate } = summary;
  const figures = summary.reduce as ReduceFigures;
  const tables = [reachTable(figures), leaveOneOutTable(figures)].filter(({ rows }) => rows.length > 0);
  const about = `${count(summary.tasks, "task")} and ${count(summary.samples, "sample")}, by ${figures.by.join(", ")}`;
  return htmlDocument(
    TITLE,
    <main>
      <PageTop title={TITLE} about={about} run={summary} />
      <Notices run={summary} gateLines={gate && describeReduceGate(gate)} />
      <section>
        <h2>The reduced suite</h2>
        <Findings findings={findingsOf(figures)} />
        {tables.map((table) => (
          <Figures key={table.title} {...table} />
        ))}
      </section>
      {tasks.length > 0 && (
        <section>
          <h2>Which tests kill what</h2>
          <p class="soft">
            A task shows what its base tests miss, against the tests that stay, and the mutants that survive
            every test. matrix.jsonl has every test{tasks.length > MOST_TASKS && ", and the other tasks"}.
          </p>
          <input
            type="search"
            aria-label="Filter the tasks"
            placeholder="Filter by task, model or code, or type “survive”"
          />
          {tasks.slice(0, MOST_TASKS).map((task) => (
            <Task key={task.taskId} task={task} isOpen={tasks.length <= 3} />
          ))}
        </section>
      )}
      <SkippedRows skipped={summary.skipped} />
      <p class="soft">Assize {summary.assize_version}</p>
    </main>,
  );
}

function Task({ task, isOpen }: { task: ReducedTask; isOpen: boolean }): JSX.Element {
  const { samples, mutants, branches, costs, base } = task.matrix;
  const slipping = samples.filter(slipsPastBase).length;
  const survivors = mutants.filter((mutant) => killersOf(mutant) === 0n);
  const untaken = branches.filter(({ tests }) => tests === 0n);
  return (
    <details open={isOpen}>
      <summary>
        <b>{task.taskId}</b>
        <span class="soft">
          {formatCount(task.kept.length)} of {count(costs.length, "test")}
        </span>
        {slipping > 0 && (
          <span class="chip">
            {count(slipping, "wrong sample")}
            {base !== 0n && " past the base"}
          </span>
        )}
        {survivors.length > 0 && <span class="chip none">{count(survivors.length, "survivor")}</span>}
      </summary>
      <KillMatrix task={task} />
      {survivors.length > 0 && <h3>Mutants that survive every test</h3>}
      <ul>
        {survivors.map(({ line, change, code, undecided }) => (
          <li key={`${line} ${change}`}>
            Line {line}: <WithCode text={change} /> <small>in</small> <code>{code}</code>
            {undecided !== 0n && <small> ({count(testsIn(undecided).length, "slow test")} not run)</small>}
          </li>
        ))}
      </ul>
      {untaken.length > 0 && <h3>Branches that no test takes</h3>}
      <ul>
        {untaken.map(({ line, description }) => (
          <li key={`${line} ${description}`}>
            Line {line}: <WithCode text={description} />
          </li>
        ))}
      </ul>
    </details>
  );
}
