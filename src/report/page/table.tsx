import type { JSX } from "preact";
import { type LaidCell, type LaidTable, layOut, type Table } from "../table.js";
import { IntervalLine } from "./plots.js";
import { classes, PageText } from "./text.js";

const SHADES = 3;

type LaidColumn = LaidTable["columns"][number];

export function PageTable({ table }: { table: Table }): JSX.Element {
  const laid = layOut("page", table);
  const isPlotted = laid.columns.some(({ holds }) => holds === "plots");
  return (
    <div class="scroll">
      {table.title && <h3>{table.title}</h3>}
      <table class={classes(table.isMatrix && "matrix", laid.isStacked && "stacked", isPlotted && "plotted")}>
        <thead>
          <tr>{laid.columns.map(toHead)}</tr>
        </thead>
        <tbody>{toRows(laid)}</tbody>
      </table>
      {table.note && (
        <p class="note">
          <PageText text={table.note} />
        </p>
      )}
    </div>
  );
}

/** For a script that fills a table which the page has already. */
export function PageRows({ table }: { table: Table }): JSX.Element {
  return <>{toRows(layOut("page", table))}</>;
}

function toHead({ head, holds, sortKey }: LaidColumn): JSX.Element {
  const text = <PageText text={head} />;
  return (
    <th scope="col" class={columnClass(holds)}>
      {holds === "plots" ? (
        <div class="ends">
          {head.map((end) => (
            <span key={end}>{end.text}</span>
          ))}
        </div>
      ) : sortKey ? (
        <button type="button" data-sort={sortKey}>
          {text}
        </button>
      ) : (
        text
      )}
    </th>
  );
}

function toRows({ columns, rows }: LaidTable): JSX.Element[] {
  return rows.map(({ cells: [label, ...cells], role, opens }) => {
    const [first, ...rest] = label?.spans ?? [];
    return (
      <tr key={label} class={role} data-line={opens}>
        <th scope="row">
          {opens === undefined ? (
            <PageText text={first} />
          ) : (
            <button type="button" aria-expanded="false">
              {first?.text}
            </button>
          )}
          <PageText text={rest} />
        </th>
        {cells.map((cell, at) => toCell(cell, columns[at + 1] as LaidColumn))}
      </tr>
    );
  });
}

function toCell({ spans, plot, heat }: LaidCell, { holds }: LaidColumn): JSX.Element {
  return (
    <td class={heat ? `shade${Math.ceil(SHADES * heat)}` : columnClass(holds)}>
      {plot ? <IntervalLine {...plot} /> : <PageText text={spans} />}
    </td>
  );
}

/** Most cells hold figures, and go without a class. */
function columnClass(holds: LaidColumn["holds"]): string | undefined {
  return holds === "figures" ? undefined : holds;
}
