/** Puts a sample's open instructions to each judge in one call, and takes the majority for each instruction. */
import type { Judge } from "../../models/judge.js";
import type { ModelRequest, Reply } from "../../models/model.js";
import type { Check } from "../../records/check.js";
import type { Score } from "../../records/score.js";
import type { Judging } from "../../runs/scorer.js";
import { Asker } from "../asker.js";
import { withoutAnswer } from "../rubric/reply-reader.js";
import { type Manner, type Question, requestFor } from "./prompt.js";
import { readVerdicts } from "./read-verdicts.js";

type Finding = Pick<Check, "passed" | "reason" | "lines" | "judges" | "repeats">;

export interface Findings extends Pick<Score, "unfinished" | "cause"> {
  /** In the order of the question's instructions. */
  findings: Finding[];
}

interface Reading {
  findings: Finding[];
  /** Why a verdict is missing, if one is. */
  cause?: Score["cause"];
}

const NO_JUDGE = "No judge was asked; name one with --judge.";

export async function askJudges(
  question: Question,
  manner: Manner,
  { judges, repeat }: Judging,
): Promise<Findings> {
  const request = requestFor(question, manner);
  const panel = await Promise.all(judges.map((judge) => askJudge(judge, request, question, repeat)));
  const findings = question.instructions.map((_, at): Finding => {
    const own = panel.map(({ findings }) => findings[at] as Finding);
    if (own.length <= 1) return own[0] ?? { passed: null, reason: NO_JUDGE };
    return {
      ...majority(own, "judges"),
      judges: Object.fromEntries(judges.map(({ name }, member) => [name, own[member]?.passed ?? null])),
    };
  });
  return {
    findings,
    unfinished: panel.find(({ unfinished }) => unfinished)?.unfinished,
    cause: panel.find(({ cause }) => cause)?.cause,
  };
}

async function askJudge(
  judge: Judge,
  request: ModelRequest,
  question: Question,
  repeat: number,
): Promise<Findings> {
  const asker = new Asker(judge, repeat);
  const readings = await asker.ask(
    request,
    (reply) => read(reply, question),
    ({ cause }) => cause === undefined,
  );
  const { unfinished } = asker;
  const findings = question.instructions.map((_, at): Finding => {
    const own = readings.map(({ findings }) => findings[at] as Finding);
    if (own.length === 0)
      return {
        passed: null,
        reason: unfinished ? `The judge gave no reply: ${unfinished.reason}` : NO_JUDGE,
      };
    return { ...majority(own, "repeats"), repeats: repeat > 1 ? own.map(({ passed }) => passed) : undefined };
  });
  return { findings, unfinished, cause: readings.find(({ cause }) => cause)?.cause };
}

function read(reply: Reply, { instructions, answer }: Question): Reading {
  const none = withoutAnswer(reply);
  const verdicts = readVerdicts(none ? "" : reply.text, instructions.length, answer);
  const { cause, reason = "" } =
    none ??
    (reply.finish === "length"
      ? {
          cause: "truncated",
          reason: "The judge's reply was cut off before this instruction; raise --max-tokens.",
        }
      : { cause: "unreadable", reason: "The judge's reply has no verdict on this instruction." });
  return {
    findings: verdicts.map((verdict) =>
      verdict
        ? {
            passed: verdict.passed,
            reason: verdict.reason ?? `The judge said ${verdict.passed ? "yes" : "no"}.`,
            lines: verdict.lines,
          }
        : { passed: null, reason },
    ),
    cause: verdicts.includes(undefined) ? cause : undefined,
  };
}

function majority(findings: Finding[], voters: string): Pick<Finding, "passed" | "reason" | "lines"> {
  const yes = findings.filter(({ passed }) => passed === true);
  const no = findings.filter(({ passed }) => passed === false);
  if (yes.length > 0 && yes.length === no.length)
    return { passed: null, reason: `The ${voters} are split evenly.` };
  const { passed, reason, lines } = ((yes.length > no.length ? yes[0] : no[0]) ?? findings[0]) as Finding;
  return { passed, reason, lines };
}
