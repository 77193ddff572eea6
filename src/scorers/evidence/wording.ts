/** Evidence in sentences that a person can check. */

import { count, shorten } from "../../base/text.js";
import { type Answer, SHOWN } from "./answers.js";
import type { Evidence, Stage } from "./findings.js";
import type { Inspection } from "./inspect/inspect.js";
import { findOnLarge } from "./large-findings.js";
import type { LargeTrial, Probe, ProgramRun } from "./observations.js";
import { alikeWith, type Peers } from "./peers.js";
import { brokenPromise } from "./trust.js";
import { type Votes, votesFor } from "./votes.js";

type Words = Pick<Evidence, "reason" | "facts" | "retold">;
type Finding = { stage: Stage; text: string };

const MOST_CASES = 3;
const LONGEST_PROBLEM = 500;

export function aboutProblem(problem: string): Words {
  const reason = `The code does not load: ${shorten(problem, LONGEST_PROBLEM)}`;
  return { reason, facts: [reason] };
}

export function aboutMisses(run: ProgramRun, missed: number[], peers: Peers): Words {
  const cases = missed.slice(0, MOST_CASES).map((at) => {
    const { shown, expected } = peers.questions.probes[at] as Probe;
    return `For \`${shown}\` the statement shows ${expected?.shown}, but ${deed(run.answers[at] as Answer, peers)}.`;
  });
  const total = `It misses ${missed.length} of the ${count(run.met.length, "example")} that it was given.`;
  return { reason: cases[0] as string, facts: [...cases, total, ...flawsIn(run.inspection)] };
}

export function aboutNothing({ answers }: ProgramRun, { questions }: Peers): string {
  if (questions.probes.length === 0) return "The code loads, but nothing says how to run it.";
  if (answers.every(({ failure }) => failure))
    return `The statement has no example that could be read, and the code takes none of the inputs that were made up: ${answers[0]?.shown}`;
  return questions.probes[0]?.expected
    ? "The statement allows other results than it shows, and no other sample could be compared with this one."
    : "The statement has no example that could be read, and no other sample could be compared with this one.";
}

/** The gravest finding decides. */
export function aboutContender(run: ProgramRun, peers: Peers): Words & { stage: Stage } {
  const at = (stage: Stage, texts: string[]): Finding[] => texts.map((text) => ({ stage, text }));
  const { exhausting, crash, dissent, answered } = findOnLarge(run, peers);
  const onLarge = (trial: LargeTrial | undefined, rest = ""): Finding[] =>
    at("large inputs", trial ? [`For ${nameLarge(trial)} ${deed(trial.answer, peers)}${rest}.`] : []);
  const against = [
    ...at("code", flawsIn(run.inspection)),
    ...onLarge(exhausting, exhausting?.bound && `; the statement allows ${exhausting.bound}`),
    ...at("new inputs", [...rejectionOf(run, peers), ...breachOf(run, peers), ...dissentOf(run, peers)]),
    ...onLarge(crash),
    ...onLarge(
      dissent,
      dissent &&
        `; ${count(dissent.others, "other sample")} ${verbFor(dissent.others, peers)} ${dissent.rival.shown}`,
    ),
  ];
  const agreement = agreementOf(run, peers);
  const finished =
    answered > 0 && !exhausting && !crash
      ? ["It also copes with inputs at the ends of the stated bounds."]
      : [];
  const examples = examplesOf(run, peers);
  const missing = peers.size - peers.contenders.length;
  const fallen =
    missing > 0
      ? [`Of the task's ${count(peers.size, "sample")}, ${missing} did not load or missed an example.`]
      : [];
  const stage = agreement.length > 0 ? "new inputs" : run.met.includes(true) ? "examples" : "none";
  return {
    stage: against[0]?.stage ?? stage,
    reason: against[0]?.text ?? [...examples, ...agreement, ...finished].join(" "),
    facts: [
      ...examples,
      ...against.map(({ text }) => text),
      ...agreement,
      ...finished,
      ...doubtsOf(run, peers),
      ...fallen,
    ],
    retold: [...examples, ...agreement, ...finished, ...fallen],
  };
}

function deed({ failure, shown }: Answer, { questions }: Peers): string {
  if (!failure) return `it ${questions.prints ? "prints" : "returns"} ${shown}`;
  return shown.startsWith("it ") ? shown : `it raises ${shown}`;
}

function verbFor(subjects: number, { questions }: Peers): string {
  return `${questions.prints ? "print" : "return"}${subjects === 1 ? "s" : ""}`;
}

/** A long input is described, since its start says little. */
function nameLarge({ shown, about }: LargeTrial): string {
  return shown.includes("…") ? `a large input (${about})` : `\`${shown}\``;
}

function rejectionOf({ checked, answers }: ProgramRun, peers: Peers): string[] {
  return (checked?.rejected ?? []).slice(0, 1).map(({ probe, message }) => {
    const why = message && `: ${shorten(message, SHOWN)}`;
    return `For \`${peers.questions.probes[probe]?.shown}\` ${deed(answers[probe] as Answer, peers)}, which the checker rejects${why}.`;
  });
}

export function flawsIn({
  isStub,
  hardCodesExamples,
  ignoresArguments,
  undefinedNames,
}: Inspection): string[] {
  const names = undefinedNames
    .slice(0, MOST_CASES)
    .map(({ name, line }) => `\`${shorten(name, 60)}\` (line ${line})`);
  return [
    isStub && "The function is a stub.",
    hardCodesExamples && "It hard-codes the statement's examples.",
    ignoresArguments && !isStub && "It ignores its arguments.",
    names.length > 0 && `It uses ${names.join(", ")}, which it does not define.`,
  ].filter((text) => typeof text === "string");
}

function examplesOf({ met, answers }: ProgramRun, peers: Peers): string[] {
  const { probes, allowsSeveral } = peers.questions;
  if (probes.length === 0)
    return ["Nothing says how to run the code, and no fault shows without running it."];
  if (met.length === 0) return ["The statement has no example that could be read."];
  const excused = [...met.keys()].filter((at) => !met[at]);
  if (excused.length === 0)
    return [`It meets the statement's ${met.length === 1 ? "example" : count(met.length, "example")}.`];
  const why = (at: number): string =>
    allowsSeveral
      ? "which the statement may allow too"
      : `like ${votesFor(answers[at], peers.allVotes[at] as Votes) - 1} other samples, so the example is distrusted`;
  return [
    `It meets ${met.length - excused.length} of the statement's ${count(met.length, "example")}.`,
    ...excused
      .slice(0, MOST_CASES)
      .map(
        (at) =>
          `For \`${probes[at]?.shown}\` the statement shows ${probes[at]?.expected?.shown} and ${deed(answers[at] as Answer, peers)}, ${why(at)}.`,
      ),
  ];
}

function breachOf(run: ProgramRun, peers: Peers): string[] {
  const at = brokenPromise(run, peers.questions);
  if (at === undefined) return [];
  const { shown, promised } = peers.questions.probes[at] as Probe;
  return [
    `For \`${shown}\` the statement asks for ${promised?.shown}, but ${deed(run.answers[at] as Answer, peers)}.`,
  ];
}

/** Valid inputs on which it fails or has no majority: first those with the most against it, and then the shortest. */
function dissentOf({ answers }: ProgramRun, peers: Peers): string[] {
  const { probes, allowsSeveral } = peers.questions;
  const cases = peers.valid.flatMap((at) => {
    const [answer, votes, probe] = [answers[at], peers.votes[at] as Votes, probes[at] as Probe];
    const rival = votes.leader?.identity === answer?.identity ? votes.runnerUp : votes.leader;
    const others = votesFor(rival, votes);
    const isOutvoted = !allowsSeveral && others >= votesFor(answer, votes);
    // What happens on an input that merely has the right types would mislead.
    if (!answer || probe.kind === "far" || !(answer.failure || isOutvoted)) return [];
    return [{ answer, rival, others, voters: votes.total - 1, shown: probe.shown }];
  });
  return cases
    .sort((a, b) => b.others - a.others || a.shown.length - b.shown.length)
    .slice(0, MOST_CASES)
    .map(({ answer, rival, others, voters, shown }) => {
      const rest = rival
        ? `; ${others} of ${count(voters, "other sample")} ${verbFor(others, peers)} ${rival.shown}`
        : "";
      return `For \`${shown}\` ${deed(answer, peers)}${rest}.`;
    });
}

function agreementOf(run: ProgramRun, peers: Peers): string[] {
  if (run.checked?.accepted)
    return [`The checker accepts its results for ${count(run.checked.accepted, "new input")}.`];
  const rivals = peers.contenders.length - 1;
  if (rivals === 0 || peers.valid.length === 0) return [];
  const alike = alikeWith(run, peers);
  const which = run.met.length > 0 ? ` that ${rivals === 1 ? "meets" : "meet"} the examples` : "";
  return [
    `On ${count(peers.valid.length, "new input")} it agrees throughout with ${alike} of ${count(rivals, "other sample")}${which}.`,
  ];
}

/** What a judge may make more of than a count can. */
function doubtsOf({ answers }: ProgramRun, peers: Peers): string[] {
  const { probes } = peers.questions;
  const valid = new Set(peers.valid);
  const failed = [...answers.keys()].filter((at) => answers[at]?.failure && !valid.has(at));
  return failed
    .slice(0, 1)
    .map(
      (at) =>
        `For \`${probes[at]?.shown}\`, which may not be a valid input, ${deed(answers[at] as Answer, peers)}.`,
    );
}
