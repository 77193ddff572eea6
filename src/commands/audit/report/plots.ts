import type { Chart } from "../../../report/plots.js";
import { column, type Table, table } from "../../../report/table.js";
import type { Agreement, Calibration } from "../summary.js";

/** Points on the diagonal mean that a score can be read as a chance of passing. */
export function calibrationChart({ bins, scale }: Pick<Calibration, "bins" | "scale">): Chart | undefined {
  if (bins.length === 0 || !scale) return undefined;
  const largest = Math.max(...bins.map(({ n }) => n));
  const scoreAt = (share: number): number =>
    Number((scale.min + share * (scale.max - scale.min)).toPrecision(3));
  return {
    kind: "chart",
    title: "Share that really pass, by score",
    ticks: [0, 0.25, 0.5, 0.75, 1].map((x) => ({ x, label: String(scoreAt(x)) })),
    dots: bins.map(({ predicted, observed, n }) => ({
      x: predicted,
      y: observed,
      size: n / largest,
      label: `score ${scoreAt(predicted)}: ${Math.round(100 * observed)}% of ${n} pass`,
    })),
    note: "On the dashed line, a score is the chance of passing. A larger dot holds more samples.",
  };
}

export function confusionTable({ confusion, agreement_on }: Agreement): Table | undefined {
  if (!confusion) return undefined;
  const { labels, scores, counts } = confusion;
  const name = (value: number): string =>
    agreement_on === "verdicts" ? (value ? "Pass" : "Fail") : String(value);
  const largest = Math.max(...counts.flat());
  return table(
    [...labels.entries()],
    [
      column("", ([, label]) => name(label)),
      ...scores.map((score, at) =>
        column<[number, number]>(name(score), ([row]) => {
          const count = counts[row]?.[at] ?? 0;
          return { count, heat: count / largest };
        }),
      ),
    ],
    { title: "Labels down, the judge across", isMatrix: true },
  );
}
