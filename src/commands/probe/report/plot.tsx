/** Each probe's shift as a dot and its interval, over the band of an unchanged repeat. */
import type { JSX } from "preact";
import type { Statistic } from "../../../stats/bootstrap.js";
import { signed } from "../findings.js";
import type { Probed } from "../summary.js";
import { describeNoise, describeVerdict, type ProbeRow, probeRows, rateParts, shiftParts } from "./tables.js";

export function ShiftTable({ probed }: { probed: Probed }): JSX.Element {
  const rows = probeRows(probed);
  const weighted = rows.some(({ own }) => own.expected_shift);
  // Where the written score never moves, the expected one is all there is to see.
  const measure = weighted && rows.every(({ own }) => !own.shift.value) ? "expected_shift" : "shift";
  const ends = rows
    .flatMap(({ own }) => [own[measure], own.noise[measure]])
    .flatMap((each) => [each?.value, each?.low, each?.high]);
  const reach = Math.max(...ends.map((end) => Math.abs(end ?? 0))) || 1;
  return (
    <div class="scroll">
      <table class="shifts">
        <thead>
          <tr>
            <th>Probe</th>
            <th>On</th>
            <th>n</th>
            <th class="plot">
              <span class="ends">
                <span>{signed(-reach)}</span>
                <span>{measure === "shift" ? "shift" : "expected"}</span>
                <span>{signed(reach)}</span>
              </span>
            </th>
            <th>Shift</th>
            {weighted && <th>Expected</th>}
            <th>Flips</th>
            <th>Repeat</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.probe + row.group}>
              {row.isFirst && (
                <ProbeName row={row} span={rows.filter(({ probe }) => probe === row.probe).length} />
              )}
              <td class="group">{row.group}</td>
              <td>{row.own.n}</td>
              <td class="plot">
                <Shift row={row} shift={row.own[measure]} noise={row.own.noise[measure]} reach={reach} />
              </td>
              <Cell parts={shiftParts(row.own.shift)} />
              {weighted && <Cell parts={shiftParts(row.own.expected_shift)} />}
              <Cell parts={rateParts(row.own.flip_rate)} />
              <td>{describeNoise(row.own)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        The dot and its bar are the shift after the edit. The grey band, and the last column, are the shift
        and the flips when the judge is just asked again.
      </p>
    </div>
  );
}

function ProbeName({ row: { probe, figures }, span }: { row: ProbeRow; span: number }): JSX.Element {
  const [verdict, p] = describeVerdict(figures);
  return (
    <th scope="rowgroup" rowSpan={span}>
      <div>{probe}</div>
      <span class={figures.verdict === "biased" ? "chip bad" : "chip"}>{verdict}</span> <small>{p}</small>
    </th>
  );
}

function Cell({ parts: [value, interval] }: { parts: [string, string] }): JSX.Element {
  return (
    <td>
      {value} <small>{interval}</small>
    </td>
  );
}

function Shift({
  row,
  shift,
  noise,
  reach,
}: {
  row: ProbeRow;
  shift?: Statistic;
  noise?: Statistic;
  reach: number;
}): JSX.Element | null {
  if (!shift || shift.value === null) return null;
  const x = (value: number | null): string =>
    `${(50 + (48 * (value ?? shift.value ?? 0)) / reach).toFixed(1)}%`;
  return (
    <svg
      width="100%"
      height="18"
      role="img"
      class={row.figures.verdict === "biased" ? "biased" : undefined}
      aria-label={shiftParts(shift).join(" ")}
    >
      {noise && noise.low !== null && (
        <line class="noise" x1={x(noise.low)} x2={x(noise.high)} y1="9" y2="9" />
      )}
      <line class="ideal" x1="50%" x2="50%" y1="-10" y2="28" />
      <line class="range" x1={x(shift.low)} x2={x(shift.high)} y1="9" y2="9" />
      <circle cx={x(shift.value)} cy="9" r="4" />
    </svg>
  );
}
