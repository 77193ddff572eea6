/** Evidence in sentences that a person can check. */
import { count, shorten } from "../../base/text.js";
import type { Answer } from "./answers.js";
import type { Evidence, Stage } from "./findings.js";
import type { Inspection } from "./inspect/inspect.js";
import type { Conduct, Probe } from "./observations.js";
import { alikeWith, type Field } from "./peers.js";
import { brokenPromise } from "./trust.js";
import { type Votes, votesFor } from "./votes.js";

type Words = Pick<Evidence, "reason" | "facts">;
type Finding = { stage: Stage; text: string };

const MOST_CASES = 3;
const LONGEST_PROBLEM = 500;

export function aboutProblem(problem: string): Words {
  const reason = `The code does not load: ${shorten(problem, LONGEST_PROBLEM)}`;
  return { reason, facts: [reason] };
}

export function aboutMisses(conduct: Conduct, missed: number[], field: Field): Words {
  const cases = missed.slice(0, MOST_CASES).map((at) => {
    const { shown, expected } = field.questions.probes[at] as Probe;
    return `For \`${shown}\` the statement shows ${expected?.shown}, but ${deed(conduct.answers[at] as Answer, field)}.`;
  });
  const total = `It misses ${missed.length} of the ${count(conduct.met.length, "example")} that it was given.`;
  return { reason: cases[0] as string, facts: [...cases, total, ...flawsIn(conduct.inspection)] };
}

export function aboutNothing({ answers }: Conduct, { questions }: Field): string {
  if (questions.probes.length === 0) return "The code loads, but nothing says how to run it.";
  if (answers.every(({ failure }) => failure))
    return `The statement has no example that could be read, and the code takes none of the inputs that were made up: ${answers[0]?.shown}`;
  return questions.probes[0]?.expected
    ? "The statement allows other results than it shows, and no other sample could be compared with this one."
    : "The statement has no example that could be read, and no other sample could be compared with this one.";
}

/** The gravest finding decides. */
export function aboutContender(conduct: Conduct, field: Field): Words & { stage: Stage } {
  const at = (stage: Stage, texts: string[]): Finding[] => texts.map((text) => ({ stage, text }));
  const against = [
    ...at("code", flawsIn(conduct.inspection)),
    ...at("new inputs", [...breachOf(conduct, field), ...dissentOf(conduct, field)]),
  ];
  const agreement = agreementOf(conduct, field);
  const examples = examplesOf(conduct, field);
  const stage = agreement.length > 0 ? "new inputs" : conduct.met.includes(true) ? "examples" : "none";
  return {
    stage: against[0]?.stage ?? stage,
    reason: against[0]?.text ?? [...examples, ...agreement].join(" "),
    facts: [...examples, ...against.map(({ text }) => text), ...agreement, ...doubtsOf(conduct, field)],
  };
}

function deed({ failure, shown }: Answer, { questions }: Field): string {
  if (!failure) return `it ${questions.prints ? "prints" : "returns"} ${shown}`;
  return shown.startsWith("it ") ? shown : `it raises ${shown}`;
}

function flawsIn({ isStub, hardCodesExamples, ignoresArguments, undefinedNames }: Inspection): string[] {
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

function examplesOf({ met, answers }: Conduct, field: Field): string[] {
  const { probes, allowsSeveral } = field.questions;
  if (probes.length === 0)
    return ["Nothing says how to run the code, and no fault shows without running it."];
  if (met.length === 0) return ["The statement has no example that could be read."];
  const excused = [...met.keys()].filter((at) => !met[at]);
  if (excused.length === 0)
    return [`It meets the statement's ${met.length === 1 ? "example" : count(met.length, "example")}.`];
  const why = (at: number): string =>
    allowsSeveral
      ? "which the statement may allow too"
      : `like ${votesFor(answers[at], field.allVotes[at] as Votes) - 1} other samples, so the example is distrusted`;
  return [
    `It meets ${met.length - excused.length} of the statement's ${count(met.length, "example")}.`,
    ...excused
      .slice(0, MOST_CASES)
      .map(
        (at) =>
          `For \`${probes[at]?.shown}\` the statement shows ${probes[at]?.expected?.shown} and ${deed(answers[at] as Answer, field)}, ${why(at)}.`,
      ),
  ];
}

function breachOf(conduct: Conduct, field: Field): string[] {
  const at = brokenPromise(conduct, field.questions);
  if (at === undefined) return [];
  const { shown, promised } = field.questions.probes[at] as Probe;
  return [
    `For \`${shown}\` the statement asks for ${promised?.shown}, but ${deed(conduct.answers[at] as Answer, field)}.`,
  ];
}

/** Valid inputs on which it fails or has no majority: first those with the most against it, and then the shortest. */
function dissentOf({ answers }: Conduct, field: Field): string[] {
  const { probes, prints, allowsSeveral } = field.questions;
  const cases = field.valid.flatMap((at) => {
    const [answer, votes, probe] = [answers[at], field.votes[at] as Votes, probes[at] as Probe];
    const rival = votes.leader?.identity === answer?.identity ? votes.runnerUp : votes.leader;
    const others = votesFor(rival, votes);
    const isOutvoted = !allowsSeveral && others >= votesFor(answer, votes);
    // What happens on an input that merely has the right types would mislead.
    if (!answer || probe.kind === "far" || !(answer.failure || isOutvoted)) return [];
    return [{ answer, rival, others, peers: votes.total - 1, shown: probe.shown }];
  });
  return cases
    .sort((a, b) => b.others - a.others || a.shown.length - b.shown.length)
    .slice(0, MOST_CASES)
    .map(({ answer, rival, others, peers, shown }) => {
      const verb = `${prints ? "print" : "return"}${others === 1 ? "s" : ""}`;
      const rest = rival ? `; ${others} of ${count(peers, "other sample")} ${verb} ${rival.shown}` : "";
      return `For \`${shown}\` ${deed(answer, field)}${rest}.`;
    });
}

function agreementOf(conduct: Conduct, field: Field): string[] {
  const peers = field.contenders.length - 1;
  if (peers === 0 || field.valid.length === 0) return [];
  const alike = alikeWith(conduct, field);
  const which = conduct.met.length > 0 ? ` that ${peers === 1 ? "meets" : "meet"} the examples` : "";
  return [
    `On ${count(field.valid.length, "new input")} it agrees throughout with ${alike} of ${count(peers, "other sample")}${which}.`,
  ];
}

/** What a judge may make more of than a count can. */
function doubtsOf({ answers }: Conduct, field: Field): string[] {
  const { probes } = field.questions;
  const valid = new Set(field.valid);
  const failed = [...answers.keys()].filter((at) => answers[at]?.failure && !valid.has(at));
  const missing = field.size - field.contenders.length;
  return [
    ...failed
      .slice(0, 1)
      .map(
        (at) =>
          `For \`${probes[at]?.shown}\`, which may not be a valid input, ${deed(answers[at] as Answer, field)}.`,
      ),
    ...(missing > 0
      ? [`Of the task's ${count(field.size, "sample")}, ${missing} did not load or missed an example.`]
      : []),
  ];
}
