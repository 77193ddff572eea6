import { type Command, InvalidArgumentError } from "commander";
import { type Limits, OTHER_METRICS } from "../../runs/limits-by-metric.js";
import { number } from "./values.js";

const MAX_DROP = [
  "--max-drop <x>",
  "let a mean drop by this much, in place of the test for noise; per metric as in tests=0.02",
  limits,
] as const;

/** Reads `3` or `correctness=3,tests=0.8`, on top of the flag's earlier values. */
export function limits(text: string, earlier?: Limits): Limits {
  const entries = text.split(",").map((part): [string, number] => {
    const at = part.lastIndexOf("=");
    return [at < 0 ? OTHER_METRICS : part.slice(0, at).trim(), number(part.slice(at + 1))];
  });
  // 0,8 with a decimal comma must not become a limit of 8.
  if (new Set(entries.map(([name]) => name)).size < entries.length)
    throw new InvalidArgumentError("Give each metric one number, as in 0.8 or correctness=3,tests=0.8.");
  const all = {
    ...(typeof earlier === "number" ? { [OTHER_METRICS]: earlier } : earlier),
    ...Object.fromEntries(entries),
  };
  return Object.keys(all).length === 1 ? (all[OTHER_METRICS] ?? all) : all;
}

/** For the commands whose gate is on one figure. */
export function oneLimit(text: string): number {
  if (text.includes("="))
    throw new InvalidArgumentError(
      "This command's gate takes one number. Limits per metric are for score, rank and test.",
    );
  return number(text);
}

/** After `addOutputFlags`, for the commands that gate each metric. */
export function addMetricGateFlags(command: Command): Command {
  const failUnder = command.options.find(({ long }) => long === "--fail-under");
  if (failUnder) failUnder.argParser(limits).description += "; per metric as in correctness=3,tests=0.8";
  return command
    .option("--baseline <run>", "exit with 1 if a metric is worse than in this run folder by more than noise")
    .option(...MAX_DROP);
}

export function addDiffFlags(command: Command): Command {
  return command
    .argument("<before>", "a run folder of score, rank or test")
    .argument("<after>", "the later one; exit with 1 if a metric is worse in it by more than noise")
    .option(...MAX_DROP)
    .option("--no-gate", "only compare, and exit with 0")
    .option("-o, --out <dir>", "the folder for the report (default: assize-runs/diff-BEFORE-AFTER)")
    .option("--json", "print summary.json and nothing else");
}
