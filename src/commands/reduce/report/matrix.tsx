/** One task's kill matrix: what its base tests miss, against the other tests that stay. */
import type { JSX } from "preact";
import { count } from "../../../base/text.js";
import { type Kills, killersOf, NO_KILLS, slipsPastBase } from "../matrix.js";
import type { ReducedTask } from "../reduce-all.js";
import { overlap, testsIn } from "../test-set.js";

const MOST_ROWS = 40;
const MOST_COLUMNS = 40;
const REASONS = { base: "base", cover: "needed", spare: "spare", context: "context" };

interface Row extends Kills {
  kind: string;
  name: string;
}

function rowsOf({ matrix: { samples, mutants, branches, base } }: ReducedTask): Row[] {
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
    ...ofReference.filter((row) => killersOf(row) !== 0n && !overlap(killersOf(row), base)),
  ];
}

function markOf({ failed, timedOut, undecided }: Kills, test: number): string {
  const only = 1n << BigInt(test);
  if (overlap(failed, only)) return "●";
  return overlap(timedOut, only) ? "T" : overlap(undecided, only) ? "?" : "";
}

export function WithCode({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text.split("`").map((piece, at) =>
        at % 2 === 1 ? (
          <code key={piece} class="quoted">
            {piece}
          </code>
        ) : (
          piece
        ),
      )}
    </>
  );
}

export function KillMatrix({ task }: { task: ReducedTask }): JSX.Element {
  const rows = rowsOf(task);
  const extra = task.kept.filter(({ why }) => why !== "base");
  const columns = extra.slice(0, MOST_COLUMNS);
  const firstGrown = task.matrix.costs.length - task.grown;
  return (
    <>
      {rows.length === 0 ? (
        <p class="soft">
          No sample, mutant or branch needs a test here{task.matrix.base !== 0n && ", beyond the base tests"}.
        </p>
      ) : (
        <div class="scroll">
          <table class="kills">
            <thead>
              <tr>
                <th>● kills or takes it, T by a timeout, ? undecided</th>
                {columns.map(({ test, input, why }) => (
                  <th key={test} title={input} class={why === "cover" ? "needed" : undefined}>
                    {test}
                  </th>
                ))}
                <th>Of all tests</th>
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, MOST_ROWS).map((row) => (
                <tr key={row.name}>
                  <th scope="row">
                    <small>{row.kind}</small> <WithCode text={row.name} />
                  </th>
                  {columns.map(({ test }) => (
                    <td key={test}>{markOf(row, test)}</td>
                  ))}
                  <td>{testsIn(killersOf(row)).length.toLocaleString("en-US")}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {rows.length > MOST_ROWS && (
        <p class="soft">matrix.jsonl has {count(rows.length - MOST_ROWS, "more row")}.</p>
      )}
      {columns.length > 0 && (
        <h3>The tests that stay{task.matrix.base !== 0n && ", beside the base tests"}</h3>
      )}
      <dl>
        {columns.map(({ test, why, input }) => (
          <>
            <dt>
              {test}, {REASONS[why]}
              {test >= firstGrown && ", new"}
            </dt>
            <dd>
              <code>{input}</code>
            </dd>
          </>
        ))}
      </dl>
      {extra.length > MOST_COLUMNS && (
        <p class="soft">tasks.jsonl has {count(extra.length - MOST_COLUMNS, "more test")}.</p>
      )}
    </>
  );
}
