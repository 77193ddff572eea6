/** Runs one program, and keeps what it did only if that says something about it. */

import { shorten } from "../../base/text.js";
import { isPlainTask } from "../../datasets/list.js";
import { excuseFor } from "../../execution/sandbox/witness.js";
import type { Language } from "../../languages/language.js";
import type { Toolchain } from "../../languages/parts/runner.js";
import { type Sample, statementOf } from "../../records/sample.js";
import { isStarterCode } from "../../replies/completion.js";
import { doubtAboutLanguage, foreignTag, holdsNoCode } from "../../replies/guessed-language.js";
import { areLooseStatements } from "../../replies/syntax-check.js";
import type { OpenChecker } from "../checker/open-checker.js";
import { blameForImport } from "../tests/library-advice.js";
import { checkAnswers } from "./check-answers.js";
import type { Batch, Execution } from "./execute.js";
import type { Evidence } from "./findings.js";
import { inspect } from "./inspect/inspect.js";
import type { ProgramRun } from "./observations.js";
import { faultsOf, needOf, obstructed } from "./obstacles.js";
import type { SampleProgram } from "./program-of.js";
import type { ProgramRunner } from "./program-runner.js";
import type { InputSet } from "./questions.js";
import { findRuledOut } from "./ruled-out.js";
import { demandsOf } from "./scenarios/demands.js";
import type { Specification } from "./specification.js";
import { whyUnchecked } from "./unchecked.js";

/** The same for the samples of a task in one language. */
export interface GroupContext {
  runner: ProgramRunner;
  language: Language;
  toolchain: Toolchain;
  specification: Specification;
  inputSet: InputSet;
  checker?: OpenChecker;
}

/** The same for samples of a task that `runAndInspect` treats alike. */
export function keyOfRun(program: SampleProgram, sample: Sample, language: Language): string {
  const isGuessed = sample.languageSource === "guessed";
  return JSON.stringify([
    program,
    isGuessed,
    holdsNoCode(sample.code, language),
    foreignTag(sample, language),
  ]);
}

export async function runAndInspect(
  program: SampleProgram,
  sample: Sample,
  context: GroupContext,
): Promise<ProgramRun | Evidence> {
  const { runner, language, toolchain, specification, inputSet, checker } = context;
  const { code } = program;
  const { batch, read, meets } = inputSet;
  const hasStarter = isStarterCode(sample.prompt ?? "");
  const inspected = (compiles: boolean): Promise<ProgramRun["inspection"]> =>
    inspect(code, language, namedAs(program, specification), { hasStarter, compiles });
  if (holdsNoCode(sample.code, language))
    return { inspection: await inspected(false), problem: "the sample holds no code", answers: [], met: [] };

  // An exercise's tests take no notice of such words.
  const isExercise = hasStarter || specification.conventions.isContest || isPlainTask(sample.task_id);
  const ruledOut = isExercise
    ? undefined
    : await findRuledOut(code, sample, { language, words: demandsOf(statementOf(sample)).ruledOut });
  if (ruledOut !== undefined)
    return {
      probability: 0,
      stage: "code",
      isRefuted: true,
      reason: ruledOut,
      facts: [ruledOut],
      features: {},
    };

  const isDriven = program.form === specification.form;
  const report = await runner.execute(program, isDriven ? batch : withoutExamples(batch, []));
  const { problem, outcomes, library, unsupported } = report;
  if (unsupported !== undefined)
    return obstructed(
      "sample",
      report.isLanguageUnsupported ? "unsupported_language" : "environment",
      unsupported,
    );
  const answers = outcomes.map(read);
  const met = answers.slice(0, batch.expectations.answers.length).map((answer, at) => meets(at, answer));
  const run: ProgramRun = {
    inspection: await inspected(answers.some(({ failure }) => !failure)),
    problem,
    answers,
    met,
    large: report.large?.map((each) => ({ ...each, answer: read(each.answer) })),
    ...(checker && isDriven && (await checkAnswers({ answers, met }, inputSet.questions.probes, checker))),
  };

  const blame = library && blameForImport(library, sample);
  if (blame?.on === "sample") return { ...run, problem: problem ?? blame.reason };
  const missingLibrary = blame?.reason;
  const doubt = missingLibrary ? undefined : await languageInDoubt(run, program, sample, language);
  if (doubt !== undefined) return obstructed("sample", "unsupported_language", doubt);
  const questions = isDriven ? inputSet.questions : { ...inputSet.questions, probes: [] };
  const around = {
    language,
    toolchain,
    library: (await language.grammar?.())?.library,
    questions,
    prints: questions.prints,
    hasExamples: questions.probes[0]?.expected !== undefined,
    isDriven: questions.probes.length > 0,
    statement: statementOf(sample),
    signature: specification.form === "calls" ? specification.signature : undefined,
    hasStarter,
    missingLibrary,
  };
  const need = needOf(run, around) ?? refusalOf(run, report, around.statement);
  if (need !== undefined) return obstructed("sample", "environment", need);
  const mayBeSnippet = problem !== undefined && !hasStarter && !inputSet.questions.probes[0]?.expected;
  if (mayBeSnippet && (await areLooseStatements(code, language, problem)))
    return obstructed("sample", "environment", "The code is statements for a function that is not shown.");
  if (problem === undefined && specification.form === "calls" && !toolchain.forms.includes("calls"))
    return obstructed(
      "sample",
      "unsupported_language",
      `The code loads, but functions in ${language.title} cannot be called with arguments.`,
    );
  const reason =
    problem === undefined && !isDriven && specification.form !== "none"
      ? "The task names no function, and none of this code's can be called like the other samples'."
      : await whyUnchecked(run, code, around);
  return reason === undefined ? run : obstructed("sample", "no_evidence", reason);
}

export function withoutExamples(batch: Batch, inputs: Batch["inputs"]): Batch {
  return { inputs, expectations: { ...batch.expectations, answers: [] } };
}

export async function languageInDoubt(
  { problem, answers }: ProgramRun,
  { code }: Pick<SampleProgram, "code">,
  sample: Sample,
  language: Language,
): Promise<string | undefined> {
  const hasStarter = isStarterCode(sample.prompt ?? "");
  // A program that reads standard input is only parsed when it starts.
  if (problem === undefined && !answers[0]?.failure) return undefined;
  const tag = problem === undefined || hasStarter ? undefined : foreignTag(sample, language);
  return tag === undefined
    ? doubtAboutLanguage(sample, code, language, { hasLoaded: problem === undefined })
    : `The reply's code is ${shorten(tag, 40)}, and cannot be run as ${language.name}.`;
}

function refusalOf(run: ProgramRun, { refused = [] }: Execution, statement: string): string | undefined {
  const { met } = run;
  const meetsAll = met.length > 0 && met.every(Boolean);
  return meetsAll ? undefined : excuseFor(refused, faultsOf(run).join("\n"), statement);
}

function namedAs(program: SampleProgram, specification: Specification): Specification {
  if (specification.form !== "calls") return specification;
  if (program.form !== "calls") return { conventions: specification.conventions, form: "none" };
  return { ...specification, signature: { ...specification.signature, name: program.entryPoint } };
}
