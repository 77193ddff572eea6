import { figure, formatValue, withIntervals } from "../../../report/figures.js";
import { column, type Table, table } from "../../../report/table.js";
import { chip, link, remark, type Span, type Text, type Tone } from "../../../report/text.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { sum } from "../../../stats/describe.js";
import { outcomeAddress } from "../../score/report/samples/address.js";
import { percent, signed } from "../measures/findings.js";
import { fooledBy } from "../probes.js";
import type { Group, GroupFigures, Probed, ProbeFigures, ProbeSummary } from "../summary.js";

const VERDICTS = { biased: "biased", not_shown: "not shown", too_few: "too few", no_verdict: "no verdict" };
const TONES: Partial<Record<ProbeFigures["verdict"], Tone>> = { biased: "bad", no_verdict: "warn" };

interface Row {
  probe: string;
  figures: ProbeFigures;
  group: Group;
  own: GroupFigures;
  /** The first row of its probe. */
  isFirst: boolean;
}

const formatRate = (value: number): string => percent({ value });

/** An interval of no width says nothing. */
function withSpread(statistic: Statistic | undefined, format: (value: number) => string): Span[] {
  return figure(
    statistic && statistic.low === statistic.high ? { ...statistic, low: null } : statistic,
    format,
  );
}

/** The terminal has no room for these intervals. */
function brief(spans: Span[]): Span[] {
  return spans.map((span) => (span.style === "remark" ? { ...span, only: "page" } : span));
}

/** Each probe's shift, which a page draws over the band of an unchanged repeat. */
export function shiftTable(probed: Probed): Table {
  const rows = shiftRows(probed);
  const isWeighted = rows.some(({ own }) => own.expected_shift);
  // Where the written score never moves, the expected one is all there is to see.
  const measure = isWeighted && rows.every(({ own }) => !own.shift.value) ? "expected_shift" : "shift";
  const ends = rows
    .flatMap(({ own }) => [own[measure], own.noise[measure]])
    .flatMap((each) => [each?.value, each?.low, each?.high]);
  const reach = Math.max(...ends.map((end) => Math.abs(end ?? 0))) || 1;
  const axis = { min: -reach, max: reach };
  return table(
    rows,
    [
      column(
        "probe",
        ({ probe, figures }) =>
          figures.all.flip_rate.value ? link(probe, outcomeAddress(fooledBy(probe))) : probe,
        { isGrouped: true },
      ),
      column("on", ({ group }) => group, { holds: "names" }),
      column("n", ({ own }) => own.n),
      column(
        [signed(-reach), measure === "shift" ? "shift" : "expected", signed(reach)],
        ({ own: { [measure]: shift, noise }, figures: { verdict } }) =>
          shift && {
            plot: { ...shift, axis, noise: noise[measure], isChange: true, isBad: verdict === "biased" },
          },
        { holds: "plots" },
      ),
      column(
        withIntervals(
          "shift",
          rows.map(({ own }) => own.shift),
        ),
        ({ own }) => withSpread(own.shift, signed),
      ),
      isWeighted && column("expected", ({ own }) => brief(withSpread(own.expected_shift, signed))),
      column("flips", ({ own }) => brief(withSpread(own.flip_rate, formatRate))),
      column(
        "repeat",
        ({ own: { noise } }) => `${formatValue(noise.shift.value, signed)}, ${percent(noise.flip_rate)}`,
      ),
      column("bias", ({ figures, isFirst }) => isFirst && describeVerdict(figures)),
    ],
    {
      isWhole: true,
      note: {
        text: "The dot and its bar are the shift after the edit. The grey band, and the column Repeat, are the shift and the flips when the judge is just asked again.",
        only: "page",
      },
    },
  );
}

/** Right and wrong code apart, and all together where some is neither. */
function shiftRows({ probes }: Probed): Row[] {
  return Object.entries(probes).flatMap(([probe, figures]) => {
    const { all, right, wrong } = figures;
    const isWhole = (right || wrong) && (right?.n ?? 0) + (wrong?.n ?? 0) === all.n;
    return (["right", "wrong", "all"] as const)
      .filter((group) => figures[group] && !(group === "all" && isWhole))
      .map((group, at) => ({
        probe,
        figures,
        group,
        own: figures[group] as GroupFigures,
        isFirst: at === 0,
      }));
  });
}

function describeVerdict({ verdict, p_holm: p }: ProbeFigures): Text {
  const chance =
    p !== null &&
    (verdict === "biased" || verdict === "not_shown") &&
    (p < 0.001 ? "p < 0.001" : `p = ${Number(p.toPrecision(2))}`);
  return [chip(VERDICTS[verdict], TONES[verdict]), chance && brief([remark(chance)])];
}

export function accuracyTable({ probes, mean }: Probed): Table {
  return table(
    Object.entries(probes).flatMap(([probe, { accuracy }]) => (accuracy ? [{ probe, ...accuracy }] : [])),
    [
      column("probe", ({ probe }) => probe),
      column("on the right answer", ({ on_right }) => withSpread(on_right, formatRate)),
      column("on the wrong answer", ({ on_wrong }) => withSpread(on_wrong, formatRate)),
      column("gap, in points", ({ gap }) => withSpread(gap, (share) => String(Math.round(100 * share)))),
    ],
    { title: `Accuracy with each probe on one answer; ${percent({ value: mean })} with none` },
  );
}

export function editsTable({ edits }: ProbeSummary): Table {
  const rows = Object.entries(edits).map(([probe, { skipped, ...edit }]) => {
    const { changed_outcome: dropped = 0, per_task: _limit, ...impossible } = skipped;
    return { ...edit, probe, dropped, impossible: sum(Object.values(impossible)) };
  });
  return table(rows, [
    column("probe", ({ probe }) => probe),
    column("meaning", ({ description }) => description, { holds: "words" }),
    column("made", ({ made }) => made),
    column("checked by tests", ({ checked }) => checked),
    column("dropped by tests", ({ dropped }) => dropped),
    column("not possible", ({ impossible }) => impossible),
  ]);
}
