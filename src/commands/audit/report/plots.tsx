import type { JSX } from "preact";
import type { Agreement, Calibration } from "../summary.js";

const [WIDTH, HEIGHT] = [244, 200];
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Points on the diagonal mean that a score can be read as a chance of passing. */
export function CalibrationPlot({ bins, scale }: Pick<Calibration, "bins" | "scale">): JSX.Element | null {
  if (bins.length === 0 || !scale) return null;
  const largest = Math.max(...bins.map(({ n }) => n));
  const [x, y] = [
    (share: number): number => 44 + share * WIDTH,
    (share: number): number => 12 + (1 - share) * HEIGHT,
  ];
  const scoreAt = (share: number): number =>
    Number((scale.min + share * (scale.max - scale.min)).toPrecision(3));
  const words = bins.map(
    ({ predicted, observed, n }) =>
      `score ${scoreAt(predicted)}: ${Math.round(100 * observed)}% of ${n} pass`,
  );
  return (
    <figure>
      <h3>Share that really pass, by score</h3>
      <svg class="chart" viewBox="0 0 304 240" role="img" aria-label={words.join("; ")}>
        {TICKS.map((tick) => (
          <g key={tick}>
            <line class="track" x1={x(0)} x2={x(1)} y1={y(tick)} y2={y(tick)} />
            <text x={18} y={y(tick) + 4}>{`${100 * tick}%`}</text>
            <text x={x(tick)} y={y(0) + 22}>
              {scoreAt(tick)}
            </text>
          </g>
        ))}
        <line class="ideal" x1={x(0)} y1={y(0)} x2={x(1)} y2={y(1)} />
        {bins.map(({ predicted, observed, n }, at) => (
          <circle
            key={predicted}
            cx={x(predicted).toFixed(1)}
            cy={y(observed).toFixed(1)}
            r={(3 + 7 * Math.sqrt(n / largest)).toFixed(1)}
          >
            <title>{words[at]}</title>
          </circle>
        ))}
      </svg>
      <figcaption>
        On the dashed line, a score is the chance of passing. A larger dot holds more samples.
      </figcaption>
    </figure>
  );
}

export function ConfusionTable({
  confusion,
  agreement_on,
}: Pick<Agreement, "confusion" | "agreement_on">): JSX.Element | null {
  if (!confusion) return null;
  const name = (value: number): string =>
    agreement_on === "verdicts" ? (value ? "pass" : "fail") : String(value);
  const largest = Math.max(...confusion.counts.flat());
  return (
    <div class="scroll">
      <h3>Labels down, the judge across</h3>
      <table class="heat">
        <thead>
          <tr>
            <td />
            {confusion.scores.map((score) => (
              <th key={score}>{name(score)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {confusion.labels.map((label, row) => (
            <tr key={label}>
              <th scope="row">{name(label)}</th>
              {confusion.counts[row]?.map((n, column) => (
                <td key={confusion.scores[column]} class={`shade${Math.ceil((3 * n) / largest)}`}>
                  {n}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
