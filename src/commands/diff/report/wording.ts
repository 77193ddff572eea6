/** What the reports say of two runs. */
import { count, formatCount, shorten } from "../../../base/text.js";
import { formatInterval } from "../../../report/figures.js";
import { gateLine } from "../../../report/run-wording.js";
import type {
  Change,
  ChangeVerdict,
  DropCheck,
  MetricDiff,
  ModelDiff,
  RunDiff,
} from "../../../runs/diff/figures.js";

const MOST_MODELS = 30;
const VERDICTS: Record<ChangeVerdict, string> = {
  better: "better",
  worse: "worse",
  noise: "within noise",
  same: "unchanged",
  too_few: "too few to tell",
  lost: "scores lost",
};

/** With its sign, and with enough digits that a small change does not read as none. */
export function formatChange(value: number | null): string {
  if (value === null) return "–";
  if (value === 0) return "0";
  const size = Math.abs(value);
  return `${value > 0 ? "+" : "-"}${size < 0.001 ? Number(size.toPrecision(1)) : size.toFixed(3)}`;
}

export function formatChangeInterval(change: Change): string {
  return formatInterval(change, formatChange);
}

export function describeRuns({ before, after }: RunDiff): string {
  return after.folder === undefined
    ? `Against the baseline ${before.folder}`
    : `From ${before.folder} to ${after.folder}`;
}

export interface DiffRow extends ModelDiff, Pick<MetricDiff, "scale"> {
  metric: string;
  /** Absent where only one model is compared. */
  model?: string;
  verdict: string;
}

/** For each metric, its models with the worst first, and then all of them together. */
export function diffRows({ metrics }: RunDiff): DiffRow[] {
  return Object.entries(metrics).flatMap(([metric, { models, scale, ...all }]): DiffRow[] => {
    const verdict = VERDICTS[all.change.verdict];
    if (!models) return [{ ...all, metric, scale, verdict }];
    const gravity = ({ change }: ModelDiff): number => ["lost", "worse"].indexOf(change.verdict);
    const rows = Object.entries(models)
      .sort(([, a], [, b]) => gravity(b) - gravity(a) || (a.change.mean ?? 0) - (b.change.mean ?? 0))
      .map(([model, own]) => ({ ...own, metric, model, scale, verdict: VERDICTS[own.change.verdict] }));
    const alike = rows.filter((row) => gravity(row) >= 0 && row.verdict === verdict).length;
    const ofAll = alike > 0 ? `${verdict} for ${alike} of ${rows.length}` : verdict;
    return [...rows.slice(0, MOST_MODELS), { ...all, metric, model: "all models", scale, verdict: ofAll }];
  });
}

/** What stands under the table. */
export function notesOnDiff({ metrics, notes }: RunDiff): string[] {
  const models = Math.max(...Object.values(metrics).map((metric) => Object.keys(metric.models ?? {}).length));
  return [
    ...Object.entries(metrics).map(([name, metric]) => `${name}: ${describeMoves(metric)}`),
    ...(Object.values(metrics).some((metric) =>
      Object.values(metric.models ?? {}).some(({ change }) => change.low !== null),
    )
      ? ["A metric's intervals are widened, so that all of them hold together 95% of the time."]
      : []),
    ...(models > MOST_MODELS
      ? [`The ${MOST_MODELS} models that fell most are shown. summary.json has all.`]
      : []),
    ...notes,
  ];
}

function describeMoves({ worse, better, lost, change, models }: MetricDiff): string {
  const [down, up] = [worse, better].map((tasks) => formatCount(tasks));
  const losses = lost > 0 ? ` ${count(lost, "task")} lost scores, which these figures leave out.` : "";
  return `of ${count(change.tasks, "task")}, ${down} got worse and ${up} got better${models ? " for some model" : ""}.${losses}`;
}

/** A line for each metric or, where some of its models fail, for each of those. */
export function describeDrops(checks: Record<string, DropCheck> = {}): string[] {
  const line = (name: string, check: DropCheck): string =>
    gateLine(check.passed, check.reason ? `${name}: ${check.reason}` : `${name} ${describeDrop(check)}.`);
  return Object.entries(checks).flatMap(([name, check]) => {
    const models = Object.entries(check.models ?? {});
    const failed = models.filter(([, { passed }]) => !passed);
    if (failed.length > 0 && !check.reason)
      return failed
        .slice(0, MOST_MODELS)
        .map(([model, own]) => line(`${name} of ${shorten(model, 200)}`, own));
    if (!check.passed || models.every(([, { change }]) => change.verdict === "same"))
      return [line(name, check)];
    const limit = check.max_drop === undefined ? "noise" : check.max_drop;
    return [
      gateLine(
        true,
        `${name} fell by no more than ${limit}, for each of ${count(models.length, "model")} and for all together.`,
      ),
    ];
  });
}

function describeDrop({ passed, change, lost, max_drop }: DropCheck): string {
  if (change.verdict === "same") return "is unchanged from the baseline";
  const counted = lost > 0 ? `, counting the lost scores of ${count(lost, "task")} as the lowest` : "";
  const moved = `moved by ${formatChange(change.mean)} from the baseline${counted}`;
  if (max_drop !== undefined) return `${moved}, and may drop by at most ${max_drop}`;
  if (change.verdict !== "too_few")
    return `${moved}, which is ${change.verdict === "noise" ? "within" : "more than"} noise (95% interval ${formatChangeInterval(change)})`;
  return passed
    ? `${moved}, which is no drop`
    : `${moved}. With only ${count(change.tasks, "task")} noise cannot be measured, so any drop fails. To allow some, pass --max-drop`;
}
