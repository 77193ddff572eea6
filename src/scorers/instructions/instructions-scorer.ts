/** The `instructions` metric: the syntax tree decides what it can, and the judge the rest. */

import { countLineBreaks, withUnixLineEnds } from "../../base/text.js";
import { codeIfMeta } from "../../datasets/codeif/codeif.js";
import { knownLanguage } from "../../languages/guess.js";
import type { Wording } from "../../languages/parts/checks.js";
import { type Check, isChecked } from "../../records/check.js";
import type { Instruction, Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import { answerText } from "../../replies/answer.js";
import { finalAnswer } from "../../replies/chat/final-answer.js";
import { fieldOf, type Judging, type SampleScorer } from "../../runs/scorer.js";
import { askJudges, type Findings } from "./ask-judges.js";
import { decideAll } from "./by-syntax.js";
import { CheckTally } from "./check-tally.js";
import { type Answer, readAnswer } from "./checks/answer.js";
import { openChecks } from "./checks/open-checks.js";
import { conflictsIn } from "./conflicts.js";
import type { Demand } from "./demand.js";
import { complainOfNamedRule, readNamedRule } from "./house/named-rules.js";
import { readHouseRule } from "./house/read.js";
import type { InstructionOptions } from "./options.js";
import { withPlaces } from "./places.js";
import { ratesOf } from "./rates.js";
import { recognise } from "./recognise.js";
import type { Decision } from "./rule.js";
import { loadRules } from "./rules-file.js";
import { checkOf, reasonOf } from "./to-checks.js";
import { sentenceOfShortForm } from "./wording/short-form.js";

type Options = InstructionOptions & { steps?: boolean };

export async function instructionsScorer(options: Options): Promise<SampleScorer> {
  const rules = options.rules === undefined ? [] : await loadRules(options.rules);
  const vetted = new Set<string>();
  return {
    name: "instructions",
    description: options.judgeOnly
      ? "The share of its instructions that an answer follows, by the judge's word alone."
      : "The share of its instructions that an answer follows: the syntax tree first, then a judge for what is still open.",
    needs: rules.length > 0 ? [] : ["instructions"],
    scale: { min: 0, max: 1 },
    usesJudge: options.judgeOnly || "optional",
    score: (sample, context) =>
      scoreSample(sample, withRules(sample.instructions ?? [], rules), options, context),
    vet: ({ instructions = [] }) =>
      instructions.flatMap(({ text }) => {
        if (vetted.has(text) || !readNamedRule(text)) return [];
        vetted.add(text);
        return [complainOfNamedRule(text)];
      }),
    certainty: (score) => (isChecked(score) ? score.rates.ssr : {}),
    tally: () => new CheckTally(),
  };
}

function withRules(own: Instruction[], rules: Instruction[]): Instruction[] {
  const moved = rules.map((rule) => ({ ...rule, depends_on: rule.depends_on?.map((at) => at + own.length) }));
  return [...own, ...moved];
}

async function scoreSample(
  sample: Sample,
  instructions: Instruction[],
  { judgeOnly, steps, rules }: Options,
  context: Judging,
): Promise<Score> {
  if (instructions.length === 0)
    return unscored("missing_field", "The sample's list of instructions is empty.");
  // CodeIF keeps its own readings and its own prompt, so that its figures stay comparable.
  const isCodeIf = rules === undefined && codeIfMeta(fieldOf(sample, "meta_info")).language !== undefined;
  const { demands, language, wording, parsed } = await understand(instructions, sample, isCodeIf);
  const written = withUnixLineEnds(answerText(sample));
  const answer = finalAnswer(answerText(sample));
  const firstLine =
    countLineBreaks(written.slice(0, Math.max(0, written.lastIndexOf(withUnixLineEnds(answer))))) + 1;
  const isMissing = answer.trim() === "";
  const decisions = isMissing
    ? demands.map((): Decision => ({ passed: false, reason: "There is no answer." }))
    : ((await decideInRepository(instructions, sample)) ?? (await decideAll(demands, parsed)));
  const checks = instructions.map((instruction, at) =>
    checkOf(instruction, demands[at], decisions[at], Boolean(judgeOnly) && !isMissing),
  );

  const open = checks.filter(({ passed }) => passed === null);
  const asked = open.map(({ text }) => (recognise(text) && sentenceOfShortForm(text)) || text);
  const manner = steps ? "steps" : judgeOnly ? "bare" : "reasons";
  const { findings, unfinished, cause }: Findings =
    open.length === 0
      ? { findings: [] }
      : await askJudges(
          {
            problem: sample.problem,
            instructions: asked,
            answer,
            firstLine: isCodeIf ? undefined : firstLine,
          },
          manner,
          context,
        );
  for (const [at, finding] of findings.entries()) {
    const check = open[at] as Check;
    Object.assign(
      check,
      finding,
      finding.passed === null && { reason: `${check.reason} ${finding.reason}`.trim() },
    );
  }

  const placed = withPlaces(checks, written, sample.repository !== undefined);
  const rates = ratesOf(checks);
  const conflicts = conflictsIn(demands, wording);
  return {
    value: rates.ssr.value,
    cause: rates.ssr.value === null ? (unfinished?.cause ?? cause ?? "undecided") : undefined,
    reason: reasonOf(placed),
    checks: placed,
    rates,
    codeif: isCodeIf || undefined,
    conflicts: conflicts.length > 0 ? conflicts : undefined,
    language,
    difficulty: difficultyOf(sample),
    unfinished,
  };
}

async function decideInRepository(
  instructions: Instruction[],
  sample: Sample,
): Promise<(Decision | undefined)[] | undefined> {
  if (!sample.repository) return undefined;
  const { decideOnNewLines } = await import("./new-lines.js");
  return decideOnNewLines(
    instructions.map(({ text }) => text),
    sample,
    sample.repository,
  );
}

/** A language that an instruction demands wins over the one that the sample states. */
async function understand(
  instructions: Instruction[],
  sample: Sample,
  isCodeIf: boolean,
): Promise<{ demands: (Demand | undefined)[]; language?: string; wording?: Wording; parsed?: Answer }> {
  const read = isCodeIf ? recognise : readHouseRule;
  const demanded = instructions.map(({ text }) => read(text)).find((demand) => demand?.kind === "language");
  const language = knownLanguage(demanded?.language) ?? sample.language;
  const isOneProgram = sample.patch === undefined && sample.files === undefined;
  const parsed = isOneProgram ? await readAnswer(answerText(sample), language) : undefined;
  // The rules of a language's linter are for the code as it is, whatever was asked for.
  const wording = (await openChecks(parsed?.language ?? language))?.rules.wording;
  return { demands: instructions.map(({ text }) => read(text, wording)), language, wording, parsed };
}

function difficultyOf(sample: Sample): string | undefined {
  const stated = fieldOf(sample, "difficulty") ?? codeIfMeta(fieldOf(sample, "meta_info")).difficulty;
  return typeof stated === "string" || typeof stated === "number" ? String(stated) : undefined;
}
