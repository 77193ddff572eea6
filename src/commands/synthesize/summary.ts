/** The `summary.json` of `synthesize`. */
import type { RunFrame } from "../../runs/summary.js";
import { type Built, quotaFor } from "./build.js";
import { type Discard, EFFORT_SCORES, type GradedProgram } from "./item.js";
import type { EffortRule } from "./rules.js";
import type { LeftOut } from "./seeds.js";

export interface RuleUse extends Pick<EffortRule, "name" | "ceiling" | "by" | "description"> {
  /** The programs whose score it decided, and all that have it as a step. */
  decided: number;
  steps: number;
  discarded: Partial<Record<Discard, number>>;
}

export interface Tallies {
  programs: number;
  tasks: number;
  /** How many programs have each score, from 0 to 5. */
  by_score: number[];
  by_language: Record<string, number[]>;
  /** The scores that have fewer programs than their share. */
  shortfall: { score: number; wanted: number; made: number; reason: string }[];
  rules: RuleUse[];
}

export interface SynthesisSummary extends RunFrame, Tallies {
  command: "synthesize";
  /** The older name of `command`. */
  kind: "synthesize";
  /** The programs asked for. */
  size: number;
  /** A small run draws only some of the seeds that it is given. */
  seeds: { given: number; drawn: number; used: number; left_out: LeftOut[] };
  /** The model that applied rules. */
  model?: string;
  calibration: { programs: number; critic?: string };
}

export function tallyPrograms({ programs, discards }: Built, rules: EffortRule[], size: number): Tallies {
  const byScore = (among: GradedProgram[]): number[] =>
    EFFORT_SCORES.map((score) => among.filter(({ label }) => label === score).length);
  const languages = [...new Set(programs.map(({ language }) => language))].sort();
  const counts = byScore(programs);
  const uses = rules.map((rule): RuleUse => {
    const { name, ceiling, by, description } = rule;
    const discarded: RuleUse["discarded"] = {};
    for (const [of, why] of discards) if (of === rule) discarded[why] = (discarded[why] ?? 0) + 1;
    const decided = programs.filter((program) => program.rule === name).length;
    const steps = programs.filter((program) => program.steps.some((step) => step.rule === name)).length;
    return { name, ceiling, by, description, decided, steps, discarded };
  });
  return {
    programs: programs.length,
    tasks: new Set(programs.map(({ task_id }) => task_id)).size,
    by_score: counts,
    by_language: Object.fromEntries(
      languages.map((name) => [name, byScore(programs.filter(({ language }) => language === name))]),
    ),
    shortfall: counts
      .map((made, score) => ({ score, wanted: quotaFor(score, size), made, reason: whyShort(score, uses) }))
      .filter(({ wanted, made }) => made < wanted),
    rules: uses,
  };
}

function whyShort(score: number, uses: RuleUse[]): string {
  const own = uses.filter(({ ceiling }) => ceiling === score);
  if (own.length === 0) return "No rule in use has this ceiling.";
  if (score === 0) return "It takes the solutions of unrelated tasks in the same language. Add more tasks.";
  const hasModel = uses.some(({ by }) => by === "model");
  return `Its rules found no more to change. Add more or longer seeds${hasModel ? "" : ", or name a --model"}.`;
}
