/** The program that stands for a sample: without its usage lines, and with the way to drive it. */
import { dialectOf, shapeOf } from "../../languages/dialect.js";
import type { Program, RunnableLanguage } from "../../languages/parts/runner.js";
import { type Sample, statementOf } from "../../records/sample.js";
import { columnOf, ENTRY_POINT_COLUMNS } from "../../records/tests/test-columns.js";
import type { Suite } from "../../records/tests/test-plan.js";
import { sanitizedProgram } from "../../replies/program/program.js";
import type { Signature, Specification } from "./specification.js";
import { namesFunction } from "./statement/names.js";
import { signatureIn } from "./statement/signature-in.js";

/** Test code that tests nothing, for a program that can only be compiled and loaded. */
const NO_TESTS: Partial<Record<RunnableLanguage, string>> = {
  cpp: "int main() {}",
  java: "class AssizeLoad { public static void main(String[] args) {} }",
  go: 'import "testing"\n\nfunc TestAssizeLoad(t *testing.T) {}',
};
const HAS_MAIN = /\b(?:int|void|func)\s+main\s*\(/;

export async function programOf(
  sample: Sample,
  language: RunnableLanguage,
  specification: Specification,
): Promise<Program> {
  const { conventions } = specification;
  const codeFor = async (suites: Suite[], entryPoint?: string): Promise<string> =>
    (await sanitizedProgram({ ...sample, language }, { conventions, suites, entryPoint })).code;
  const entryPoint =
    specification.form === "calls" ? entryPointOf(sample, language, specification.signature) : undefined;
  if (entryPoint !== undefined) {
    const code = await codeFor([{ name: "examples", form: "calls", cases: [] }], entryPoint);
    return { code, language, conventions, form: "calls", entryPoint };
  }
  if (
    specification.form === "stdin" ||
    (language in NO_TESTS && HAS_MAIN.test(shapeOf(sample.code, dialectOf(language))))
  ) {
    const code = await codeFor([{ name: "examples", form: "stdin", cases: [] }]);
    return { code, language, conventions, form: "stdin" };
  }
  return { code: await codeFor([]), language, conventions, form: "code", tests: NO_TESTS[language] ?? "" };
}

/** Where the task names no function, each sample may name its own. One that has none that fits is only loaded. */
function entryPointOf(sample: Sample, language: RunnableLanguage, signature: Signature): string | undefined {
  const { name, parameters, isNamed } = signature;
  const statement = statementOf(sample);
  if (columnOf(sample, ENTRY_POINT_COLUMNS)) return name;
  const namesake = signatureIn(sample.code, language, name);
  if (namesFunction(statement, name))
    return namesake && namesFunction(statement, namesake.name) ? namesake.name : name;
  if (isNamed && namesake) return namesake.name;
  const own = signatureIn(sample.code, language);
  if (own && own.parameters.length >= parameters.length) return own.name;
  return isNamed ? name : undefined;
}
