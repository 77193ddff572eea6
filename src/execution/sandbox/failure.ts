/** Says in words why a program gave no answer. */
import { shorten } from "../../base/text.js";
import type { Ending, Limit } from "./job.js";

/** "error" and "timeout" are the program's own doing. */
export interface Failure {
  /** "unsupported" is a step or a language that cannot be driven, and "environment" something that the machine lacks. */
  kind: "error" | "timeout" | "unsupported" | "environment";
  text: string;
  /** Set if the step never started: the program was not built, did not load, or had used up its time. */
  stage?: "build" | "load" | "waiting";
  /** The time for all the steps ran out, and not that of this one. */
  isTotal?: boolean;
}

export interface OwnFailure extends Failure {
  kind: "error" | "timeout";
}

const LIMITS: Record<Exclude<Limit, "time" | "total time">, string> = {
  memory: "it went over the memory limit",
  processes: "it started too many processes or threads",
  output: "its output went over the limit",
  disk: "it wrote more to files than the limit allows",
};
const LAST_WORDS = 500;

export const GARBLED: OwnFailure = {
  kind: "error",
  text: "it wrote to the descriptor that carries its results",
};

export const OUT_OF_TIME: OwnFailure = {
  kind: "timeout",
  text: "the time for the whole suite ran out",
  isTotal: true,
};

export function unsupportedLanguage(name: string): Failure {
  const text = `Code in ${name} cannot be run. If it is not in that language, state its "language".`;
  return { kind: "unsupported", text, stage: "build" };
}

export function timedOut(seconds: number): OwnFailure {
  return {
    kind: "timeout",
    text: `it gave no answer within ${Number(seconds.toPrecision(3))} s`,
  };
}

/** `seconds` was the limit of the step that it was in. */
export function explainEnding({ limit, signal, exitCode, stderr }: Ending, seconds: number): OwnFailure {
  if (limit === "time") return timedOut(seconds);
  if (limit === "total time") return OUT_OF_TIME;
  if (limit) return { kind: "error", text: LIMITS[limit] };
  const how = signal ? `it crashed with ${signal}` : `it exited with status ${exitCode}`;
  const said = lastWords(stderr);
  return {
    kind: "error",
    text: `${how}${exitCode === 0 ? " before it was done" : ""}${said && `: ${said}`}`,
  };
}

/** Runtimes name the fault on one line, and print a trace before or after it. */
function lastWords(stderr: string): string {
  const lines = stderr
    .split("\n")
    .map((line) => line.slice(0, 2 * LAST_WORDS).trim())
    .filter(Boolean);
  const fault = lines.findLast((line) =>
    /^([\w.$]*(Error|Exception)\b|panic:|fatal error:|FATAL ERROR|Stack overflow|what\(\):)|Assertion/.test(
      line,
    ),
  );
  return shorten(fault ?? lines.at(-1) ?? "", LAST_WORDS);
}
