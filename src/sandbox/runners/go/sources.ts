/** The files that are compiled for a program: the sample, its tests, and a `main` that starts the harness. */
import type { Files } from "../../job.js";
import { codeOnly, endOfLast, replaceWhere } from "../outline.js";
import { type BuildFailure, lacksFunction, type Program } from "../runner.js";
import { outlineOf, type SourceFile, sourceFile } from "./source-file.js";

export const MAIN_FILE = "main.go";
const HARNESS = "assize.invalid/harness";
const FUNCTION = /\bfunc\s+([\p{L}\p{N}_]+)(?=\s*[([])/gu;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const TEST_NAME = /^Test(?!\p{Ll}|Main$)/u;
/** A named function, a method or a type, to the end of its last line. */
const DECLARATION =
  /^[ \t]*(?:type\b|func\s*(?:\(\s*\)\s*)?[\p{L}_][\p{L}\p{N}_]*\s*[([])(?:[^\n([{]|[([{]\s*)*/gmu;

export interface Sources {
  files: SourceFile[];
  /** What the program finds in its folder. */
  beside?: Files;
}

export function sourcesOf(program: Program): Sources | BuildFailure {
  const isManaged = program.conventions === "humaneval-x" || program.conventions === "contest";
  const sample = sourceFile("sample.go", program.code, isManaged);
  if (program.form === "stdin") return { files: [sample] };
  const sampleBeside = (tests: string[]): SourceFile =>
    renaming(sample, (name) => (name === "main" || tests.includes(name) ? `assizeSample_${name}` : name));

  if (program.form === "calls") {
    const name = program.entryPoint;
    if (!NAME.test(name)) return lacksFunction(name);
    const isMethod =
      !functionsOf(sample).includes(name) && /\btype\s+Solution\b/.test(outlineOf(sample.body));
    const target = isMethod ? `new(Solution).${name}` : name;
    return {
      files: [
        sampleBeside([]),
        mainFile([HARNESS], `assize_harness.Serve(func() interface{} { return ${target} })`),
      ],
    };
  }

  // Tests are put together from a task's parts, whose imports need not agree with what they use.
  const tests = sourceFile("tests.go", program.tests, true);
  const functions = functionsOf(tests);
  const names = functions.filter((name) => TEST_NAME.test(name));
  if (names.length > 0) {
    const list = names.map((name) => `{Name: "${name}", F: ${name}}`).join(", ");
    const main = mainFile(
      [`${HARNESS}/testrun`, "testing"],
      `assize_testrun.Run([]assize_testing.InternalTest{${list}})`,
    );
    return {
      files: [sampleBeside(names), withoutMain(tests), main],
      beside: { "assize-tests": program.tests },
    };
  }
  const script = functions.includes("main") ? withoutMain(tests) : withStatementsWrapped(tests);
  if (!script) return { problem: "the test code has no Test function, main function or statement" };
  return {
    files: [
      sampleBeside([]),
      withOwnExit(script),
      mainFile([HARNESS], "assize_harness.RunMain(assizeTests)"),
    ],
  };
}

/** Whether a file asks for the harness, which only the generated `main` may. */
export function importsHarness(file: SourceFile): string | undefined {
  return file.name === MAIN_FILE
    ? undefined
    : file.imports.find(({ path }) => path.startsWith(HARNESS))?.path;
}

function functionsOf(file: SourceFile): string[] {
  return [...outlineOf(file.body).matchAll(FUNCTION)].map((match) => match[1] as string);
}

function renaming(file: SourceFile, rename: (name: string) => string): SourceFile {
  const body = replaceWhere(
    file.body,
    outlineOf(file.body),
    FUNCTION,
    (text, [, name = ""]) => text.slice(0, -name.length) + rename(name),
  );
  return { ...file, body };
}

function withoutMain(tests: SourceFile): SourceFile {
  return renaming(tests, (name) => (name === "main" ? "assizeTests" : name));
}

/** Bare statements, after any helpers, become the body of a function. */
function withStatementsWrapped(tests: SourceFile): SourceFile | undefined {
  const outline = outlineOf(tests.body);
  // Trimmed, since a comment may end the last helper's line.
  const start = outline.slice(0, endOfLast([...outline.matchAll(DECLARATION)])).trimEnd().length;
  if (!/[({]/.test(outline.slice(start))) return undefined;
  const opening = `${start > 0 ? "; " : ""}func assizeTests() {`;
  return { ...tests, body: `${tests.body.slice(0, start)}${opening}${tests.body.slice(start)}\n}` };
}

/** An `os.Exit` in the tests is their verdict, where one in the sample is not. */
function withOwnExit(tests: SourceFile): SourceFile {
  const body = replaceWhere(
    tests.body,
    codeOnly(tests.body, "go"),
    /(?<![\w.])os\.Exit\(/g,
    () => "assizeExit(os.Exit, ",
  );
  return { ...tests, body };
}

/** Its imports have names that no sample declares. */
function mainFile(paths: string[], statement: string): SourceFile {
  const exit = paths.includes(HARNESS) ? "var assizeExit = assize_harness.Exit\n" : "";
  return {
    name: MAIN_FILE,
    body: `${exit}func main() { ${statement} }`,
    imports: paths.map((path) => ({ alias: `assize_${path.replace(/.*\//, "")}`, path })),
    isManaged: true,
  };
}
