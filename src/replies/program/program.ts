/** The program that a sample's tests run. `docs/replies.md` has the rules. */
import { withUnixLineEnds } from "../../base/text.js";
import { type Dialect, dialectOf, startsAtMain } from "../../languages/dialect.js";
import { guessLanguage } from "../../languages/guess.js";
import type { Sample } from "../../records/sample.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { readReply } from "../chat/read-reply.js";
import { isStarterCode } from "../completion.js";
import { parseStatements, snippetsOf } from "./blocks.js";
import { isBody, joinings } from "./body.js";
import { functionsIn, openFunction, outermostFunction } from "./entry-point.js";
import { filesOf } from "./files/files.js";
import { programFrom, type Wanted } from "./from-reply.js";
import { holderOf } from "./java-class.js";
import { patternOfName } from "./names.js";
import { definitionIn } from "./statement.js";
import { isProgram } from "./well-formed.js";

export type Plan = Pick<TestPlan, "entryPoint" | "conventions" | "suites" | "followsStarter">;

export interface RunnableProgram {
  code: string;
  language: string | undefined;
  entryPoint: string | undefined;
}

/** Longer text runs as it was written. */
const MOST_CHARACTERS = 2 ** 20;

export async function runnableProgram(sample: Sample, plan: Plan): Promise<RunnableProgram> {
  return afterStarter(await prepare(sample, plan, false), sample, plan);
}

/** The same, but usage lines are also taken out of text that is already a program. */
export async function sanitizedProgram(sample: Sample, plan: Plan): Promise<RunnableProgram> {
  return prepare(sample, plan, true);
}

/** The task's first reference, which need not be in the sample's language. */
export async function runnableReference(sample: Sample, plan: Plan): Promise<RunnableProgram | undefined> {
  const raw = sample.reference?.[0];
  if (raw === undefined) return undefined;
  const guessed = plan.conventions === "humaneval-x" ? undefined : guessLanguage(raw);
  const isOwn = !guessed || (dialectOf(guessed) === dialectOf(sample.language) && guessed !== "typescript");
  const language = plan.conventions === "evalplus" ? "python" : isOwn ? sample.language : guessed;
  const answer = { raw, code: raw, completion: undefined, patch: undefined, files: undefined };
  return afterStarter(await prepare({ ...sample, ...answer, language }, plan, false), sample, plan);
}

async function afterStarter(
  program: RunnableProgram,
  { prompt = "" }: Sample,
  plan: Plan,
): Promise<RunnableProgram> {
  const starter = withUnixLineEnds(prompt).trimEnd();
  if (!plan.followsStarter || program.language !== "python" || program.code.startsWith(starter))
    return program;
  for (const head of [starter, `${starter}\n    pass`]) {
    if (!(await isProgram(head, "python"))) continue;
    // Python wants these first.
    const future = /^from __future__ import .*\n/gm;
    const code = `${program.code.match(future)?.join("") ?? ""}${head}\n\n${program.code.replace(future, "")}`;
    return { ...program, code };
  }
  return program;
}

/** The function that argument lists are for, going by the starter code, else the reference, else the sample. */
export function inferEntryPoint(sample: Sample): string | undefined {
  const dialect = dialectOf(sample.language);
  if (!dialect) return undefined;
  const opened = openFunction(starterOf(sample, dialect), dialect)?.name;
  if (opened) return opened;
  const read = (text: string, as: Dialect): ReturnType<typeof parseStatements> =>
    snippetsOf(readReply(text, sample).text.slice(-MOST_CHARACTERS), as).flatMap((each) =>
      parseStatements(each.text, as),
    );
  const reference = sample.reference?.[0] ?? "";
  const ofReference = dialectOf(guessLanguage(reference)) ?? dialect;
  const name = outermostFunction(read(reference, ofReference), ofReference, sample.problem);
  if (name && patternOfName(name, "[(`]").test(sample.problem ?? "")) return name;
  // A model cannot know a name that only the reference has.
  const own = read(sample.raw, dialect);
  const hasIt = name && functionsIn(own, dialect).some(({ names }) => names.includes(name));
  return hasIt ? name : (outermostFunction(own, dialect, sample.problem) ?? name);
}

async function prepare(given: Sample, plan: Plan, strips: boolean): Promise<RunnableProgram> {
  const tests = plan.suites.map((suite) => (suite.form === "code" ? suite.code : "")).join("\n");
  const language = languageOf(given, plan, tests);
  const sample = { ...given, language };
  const dialect = dialectOf(language);
  const hasCalls = plan.suites.some(({ form }) => form === "calls");
  const entryPoint = plan.entryPoint ?? (hasCalls ? inferEntryPoint(sample) : undefined);
  if (!dialect || sample.patch !== undefined || sample.files)
    return { code: sample.code, language, entryPoint };

  const prompt = starterOf(sample, dialect);
  const continues = sample.completion !== undefined && prompt !== "";
  const whole = withUnixLineEnds(sample.raw).replace(/^\ufeff/, "");
  const raw = readReply(whole, given).text;
  const written = (continues ? sample.prompt : "") + (raw === whole ? sample.raw : raw);
  if (written.length > MOST_CHARACTERS) return { code: written, language, entryPoint };
  // What had reasoning or tags around it is a chat reply, whose usage lines do not run.
  const isReply = continues ? !whole.startsWith(raw) : raw !== whole;
  const isScript = plan.suites.some(({ form }) => form === "stdin");
  const wanted = (): Wanted => wantedOf({ dialect, prompt, tests, isScript }, entryPoint);

  let code: string | undefined;
  if (!isReply && (await isProgram(continues ? prompt + raw : raw, dialect))) {
    if (continues || dialect === "python" || !isFragment(raw, wanted()))
      code = written.replace(/^\ufeff/, "");
  } else if (continues) code = await mended(raw, wanted());
  if (code !== undefined && (!strips || isScript)) return { code, language, entryPoint };

  const files = code === undefined ? filesOf(raw, dialect) : undefined;
  const snippets =
    code === undefined
      ? snippetsOf(files?.reply ?? raw, dialect)
      : [{ text: withUnixLineEnds(code), isFenced: true, isOpen: false }];
  const fenced = snippets.findLast(({ isFenced }) => isFenced)?.text;
  const program = programFrom(snippets, wanted()) ?? code ?? fenced ?? written;
  return { code: files ? await files.link(program) : program, language, entryPoint };
}

/** A reply with no code has no language of its own, or only that of its shell commands. */
function languageOf({ language, prompt, reference }: Sample, plan: Plan, tests: string): string | undefined {
  if (language !== undefined && language !== "shell") return language;
  if (plan.conventions === "evalplus") return "python";
  return (
    guessLanguage(prompt ?? "") ?? guessLanguage(tests) ?? guessLanguage(reference?.[0] ?? "") ?? language
  );
}

function starterOf({ prompt = "" }: Sample, dialect: Dialect): string {
  const text = withUnixLineEnds(prompt);
  if (text.length > MOST_CHARACTERS) return "";
  return isStarterCode(text) || (dialect !== "python" && /\{\s*\};?$/.test(text.trimEnd().slice(-200)))
    ? text
    : "";
}

function wantedOf(known: Omit<Wanted, "takesBody">, entryPoint: string | undefined): Wanted {
  const open = openFunction(known.prompt, known.dialect);
  const isMain = known.isScript && startsAtMain(known.dialect);
  const entry = isMain
    ? "main"
    : (entryPoint?.split(".").at(-1) ?? open?.name ?? calledOnSolution(known.tests));
  const tested = /\bSolution\b/.test(known.tests) ? "Solution" : undefined;
  return {
    ...known,
    entry,
    className: open?.className ?? tested,
    takesBody: open !== undefined && open.name === entry,
  };
}

/** The first method that test code calls on a `Solution`. */
function calledOnSolution(tests: string): string | undefined {
  const variable = /\b(\w+) ?= ?(?:new )?Solution\(/.exec(tests)?.[1] ?? "Solution";
  return new RegExp(`\\b(?:${variable}|Solution(?:\\(\\))?)\\.(\\w+)\\(`).exec(tests)?.[1];
}

/** A completion that lost its indent or its closing braces, and is otherwise right. */
async function mended(completion: string, { prompt, dialect, entry }: Wanted): Promise<string | undefined> {
  const repeats =
    entry &&
    parseStatements(completion, dialect).some((each) => definitionIn(each, entry)?.kind === "function");
  if (repeats && !isBody(completion, dialect)) return undefined;
  for (const code of joinings(prompt, completion, dialect)) if (await isProgram(code, dialect)) return code;
  return undefined;
}

/** Well-formed text that cannot run alone: a body, methods with no class, or functions without the task's imports. */
function isFragment(code: string, { dialect, prompt, entry, className, takesBody }: Wanted): boolean {
  const statements = parseStatements(code, dialect);
  const hasEntry =
    entry !== undefined && statements.some((each) => definitionIn(each, entry)?.kind === "function");
  if (takesBody && !hasEntry && isBody(code, dialect)) return true;
  if (dialect === "javascript") return false;
  if (dialect === "java" && statements.some(({ kind }) => kind === "function")) return true;
  if (dialect === "java" && className && (holderOf(statements, entry)?.names[0] ?? className) !== className)
    return true;
  if (statements.some(({ kind }) => kind === "import")) return false;
  const names = new Set([entry, ...statements.flatMap((each) => each.names)]);
  return parseStatements(prompt, dialect).some(
    (each) => each.kind === "import" || each.names.some((name) => !names.has(name)),
  );
}
