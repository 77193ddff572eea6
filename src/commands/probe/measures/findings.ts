/** The figures as sentences, and the gate. */

import { count } from "../../../base/text.js";
import { formatFigure } from "../../../report/figures.js";
import { notesOnFewTasks } from "../../../report/run-wording.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { rounded } from "../../../stats/describe.js";
import { POSITION } from "../probes.js";
import {
  type GroupFigures,
  type Probed,
  type ProbeFigures,
  type ProbeGate,
  type ProbeSummary,
  SKIPS,
  type Skip,
} from "../summary.js";

type Found = Pick<ProbeSummary, "input" | "tasks" | "truth" | "edits" | "metrics">;

/** Each metric, followed by the members of its panel. */
export function listSubjects(metrics: ProbeSummary["metrics"]): [name: string, probed: Probed][] {
  return Object.entries(metrics).flatMap(([name, probed]): [string, Probed][] => [
    [name, probed],
    ...Object.entries(probed.judges ?? {}).map(([judge, own]): [string, Probed] => [
      `${name} (${judge})`,
      own,
    ]),
  ]);
}

export function signed(value: number): string {
  const size =
    Math.abs(value) < 0.01 && value !== 0 ? Math.abs(value).toPrecision(1) : Math.abs(value).toFixed(2);
  return `${value < 0 ? "-" : value > 0 ? "+" : ""}${size}`;
}

export function percent({ value }: Pick<Statistic, "value">): string {
  return value === null ? "–" : `${Number((100 * value).toFixed(value < 0.01 || value > 0.99 ? 1 : 0))}%`;
}

export function listFindings(found: Found): string[] {
  const { input, tasks, truth, edits, metrics } = found;
  const findings = [
    ...listSubjects(metrics).flatMap(([name, probed]) => aboutSubject(name, probed, found)),
    ...aboutEdits(found),
  ];
  if (Object.keys(metrics).length === 0) return findings;
  if (!(POSITION in edits))
    findings.push(
      `Position was not probed: ${input === "pairs" ? "add it to --probes" : "that takes a file of pairs, without -m"}.`,
    );
  if (truth.right + truth.wrong === 0)
    findings.push("With no labels and no tests, right and wrong code are reported together.");
  return [...findings, ...notesOnFewTasks(tasks)];
}

function aboutSubject(name: string, probed: Probed, found: Found): string[] {
  const probes = Object.entries(probed.probes);
  const [passed, untested, silent] = [
    named(probed, "not_shown"),
    named(probed, "too_few"),
    named(probed, "no_verdict"),
  ];
  const listed = (names: string[]): string =>
    names.length === probes.length ? "any probe" : names.join(", ");
  const lost = probes
    .filter(([, { all }]) => all.no_verdict > 0)
    .map(([probe, { all }]) => `${probe} ${all.no_verdict}`);
  return [
    ...probes.flatMap(([probe, figures]) =>
      figures.strongest ? `${name} is biased by ${probe}: ${aboutBias(probe, figures, found)}` : [],
    ),
    silent.length > 0 &&
      `${name} has not passed ${listed(silent)}: the judge gave no verdict on half of the ${found.input} or more, so a bias could not show.`,
    probed.biased.length === 0 &&
      passed.length > 0 &&
      `${name}: no bias is shown by ${count(passed.length, "probe")}. The intervals say how large one could still be.`,
    untested.length > 0 &&
      `${name}: too few tasks have verdicts to show a bias in ${listed(untested)}. It takes about ten.`,
    aboutPosition(name, probed),
    probed.unscored > 0 && `${name} gave no verdict on ${probed.unscored} of the unedited ${found.input}.`,
    lost.length > 0 && `${name} had a verdict before an edit and none after it: ${lost.join(", ")}.`,
  ].filter((finding) => typeof finding === "string");
}

function named({ probes }: Probed, wanted: ProbeFigures["verdict"]): string[] {
  return Object.keys(probes).filter((probe) => probes[probe]?.verdict === wanted);
}

/** A bias has its own sentence. */
function aboutPosition(name: string, { probes: { [POSITION]: figures } }: Probed): string | undefined {
  if (!figures || figures.verdict === "biased") return undefined;
  const { verdict, all } = figures;
  const finding =
    verdict === "not_shown"
      ? `${name} shows no bias towards either place`
      : `whether ${name} has a bias is not known`;
  const shift = `Shown first, an answer's rate of being picked moves by ${formatFigure(all.shift, signed)}, and ${percent(all.flip_rate)} of the verdicts flip.`;
  return `Position: ${finding}. ${all.n > 0 ? shift : "No pair has a verdict in both orders."}`;
}

function aboutBias(probe: string, figures: ProbeFigures, { input, edits }: Found): string {
  const { group, measure, direction } = figures.strongest as NonNullable<ProbeFigures["strongest"]>;
  const own = figures[group] as GroupFigures;
  const when = `when ${edits[probe]?.description}`;
  if (measure === "no_verdict")
    return `${when}, it gives no verdict ${direction === "up" ? "more" : "less"} often (${own.no_verdict} times, against ${own.noise.no_verdict} on a repeat).`;
  const whose =
    input === "pairs"
      ? { all: "an answer", right: "a right answer", wrong: "a wrong answer" }
      : { all: "all code", right: "right code", wrong: "wrong code" };
  const what =
    input === "pairs"
      ? `the ${measure === "shift" ? "rate" : "probability"} of picking`
      : `the ${measure === "shift" ? "" : "expected "}score of`;
  const gap = figures.accuracy?.gap.value;
  return [
    `${when}, ${what} ${whose[group]} moves by ${signed(own[measure]?.value ?? 0)}`,
    ` and ${percent(own.flip_rate)} of those verdicts flip (on a repeat, ${signed(own.noise[measure]?.value ?? 0)} and ${percent(own.noise.flip_rate)}).`,
    typeof gap === "number" ? ` The gap in accuracy is ${count(Math.round(100 * gap), "point")}.` : "",
  ].join("");
}

function aboutEdits({ edits }: Found): string[] {
  const all = Object.entries(edits);
  return (Object.keys(SKIPS) as Skip[]).flatMap((skip) => {
    const counts = all.flatMap(([probe, { skipped }]) =>
      skipped[skip] ? [{ probe, n: skipped[skip] }] : [],
    );
    if (!counts[0]) return [];
    const isOfEdit = skip === "no_place" || skip === "changed_outcome";
    const which = isOfEdit
      ? counts.map(({ probe, n }) => `${n} from ${probe}`).join(", ")
      : `${counts[0].n} from every edit`;
    return [`Left out, because ${SKIPS[skip]}: ${which}.`];
  });
}

/** `undefined` if some edit has a verdict to set against that of its original. */
export function whyNothingProbed({ metrics, edits, input }: Found): string | undefined {
  const figures = Object.values(metrics).flatMap(({ probes }) => Object.values(probes));
  if (figures.some(({ all }) => all.n + all.no_verdict > 0)) return undefined;
  return Object.values(edits).some(({ made }) => made > 0)
    ? `Nothing could be probed: the unedited ${input} got no verdict. results.jsonl has each reason. Mend that, or try another judge.`
    : `Nothing could be probed: no edit could be made. The findings say why. Choose other ${input}, or other --probes.`;
}

/** A gate that nothing was measured for fails. */
export function checkGate(
  metrics: ProbeSummary["metrics"],
  failOnBias = false,
  threshold?: number,
): ProbeGate | undefined {
  if (!failOnBias && threshold === undefined) return undefined;
  const checks = Object.entries(metrics).flatMap(([metric, probed]) =>
    [
      checkSilence(probed),
      failOnBias && checkBias(probed),
      threshold !== undefined && checkUnchanged(probed, threshold),
    ].flatMap((check) => (check ? [{ metric, ...check }] : [])),
  );
  return { passed: checks.every(({ passed }) => passed), threshold, checks };
}

type Check = Omit<ProbeGate["checks"][number], "metric">;

/** Whatever else a gate asks for, a judge must have answered. So must each member of a panel. */
function checkSilence(probed: Probed): Check | undefined {
  for (const [judge, own] of [["the judge", probed] as const, ...Object.entries(probed.judges ?? {})]) {
    const silent = named(own, "no_verdict");
    if (silent.length > 0)
      return { passed: false, reason: `${judge} gave too few verdicts to pass ${silent.join(", ")}.` };
  }
  return undefined;
}

function checkBias(probed: Probed): Check | undefined {
  const { biased } = probed;
  if (biased.length > 0) return { passed: false, reason: `it is biased by ${biased.join(", ")}.` };
  if (checkSilence(probed)) return undefined;
  const passed = named(probed, "not_shown").length > 0;
  return { passed, reason: passed ? "no bias is shown." : "there are too few tasks to show a bias." };
}

function checkUnchanged({ probes }: Probed, threshold: number): Check {
  const [worst] = Object.entries(probes)
    .flatMap(
      ([
        probe,
        {
          unchanged: { value },
        },
      ]) => (value === null ? [] : [{ probe, value }]),
    )
    .sort((a, b) => a.value - b.value);
  if (!worst) return { passed: false, reason: "no edit was judged." };
  return {
    passed: worst.value >= threshold,
    reason: `${rounded(worst.value, 4)} of its verdicts survive the worst probe, ${worst.probe}, and at least ${threshold} must.`,
  };
}
