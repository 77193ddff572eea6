/** The files that are compiled for a program: the sample, its tests, and a `main` that starts the harness. */
import type { Files } from "../../../execution/sandbox/job.js";
import { type Build, type BuildFailure, lacksFunction } from "../../parts/runner.js";
import { declarationsOf, renamedIn, samplesBeside } from "./names.js";
import { outlineOf, type SourceFile, sourceFile, withoutImportsFor } from "./source-file.js";
import { HARNESS, testCodeOf } from "./test-code.js";

export const MAIN_FILE = "main.go";
const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export interface Sources {
  files: SourceFile[];
  /** What the program finds in its folder. */
  beside?: Files;
}

/** The ways to compile a program, best first. */
export function sourcesOf(program: Build): Sources[] | BuildFailure {
  const isManaged = Boolean(program.conventions.managesImports || program.conventions.isContest);
  const sample = sourceFile("sample.go", program.code, isManaged);
  if (program.form === "stdin") return [{ files: [sample] }];

  if (program.form === "calls") {
    const name = program.entryPoint;
    if (!NAME.test(name)) return lacksFunction(name);
    const isMethod =
      !declarationsOf(sample.body).some((each) => each.name === name) &&
      /\btype\s+Solution\b/.test(outlineOf(sample.body));
    const target = isMethod ? `new(Solution).${name}` : name;
    // A prompt that imports "testing" was written for tests in the same file, which are not here.
    const isForTests = sample.imports.some(({ path }) => path === "testing");
    const called = isForTests ? sourceFile("sample.go", program.code, true) : sample;
    const main = mainFile([HARNESS], "", `assize_harness.Serve(func() interface{} { return ${target} })`);
    return [{ files: [renamedIn(called, ["main"], "_ofSample"), main] }];
  }

  // Tests are put together from a task's parts, whose imports need not agree with what they use.
  const tests = testCodeOf(sourceFile("tests.go", program.tests, true));
  if (!tests) return { problem: "the test code has no Test function, main function or statement" };
  const main = mainFile(tests.paths, tests.declarations, tests.statement);
  return samplesBeside(withoutImportsFor(program.tests, sample), tests.file, program.entryPoint).map(
    (each) => ({
      files: [each, tests.file, main],
      beside: tests.paths.some((path) => path !== HARNESS) ? { "assize-tests": program.tests } : undefined,
    }),
  );
}

/** Whether a file asks for the harness, which only the generated `main` may. */
export function importsHarness(file: SourceFile): string | undefined {
  return file.name === MAIN_FILE
    ? undefined
    : file.imports.find(({ path }) => path.startsWith(HARNESS))?.path;
}

/** Its imports have names that no sample declares. */
function mainFile(paths: string[], declarations: string, statement: string): SourceFile {
  return {
    name: MAIN_FILE,
    body: `${declarations}\nfunc main() { ${statement} }`,
    imports: paths.map((path) => ({ alias: `assize_${path.replace(/.*\//, "")}`, path })),
    isManaged: true,
  };
}
