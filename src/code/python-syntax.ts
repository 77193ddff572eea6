/** Exact Python syntax, by Ruff: tree-sitter accepts much that Python does not. It takes half a second to load. */
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type * as Ruff from "@astral-sh/ruff-wasm-nodejs";

export interface SyntaxProblem {
  message: string;
  line?: number;
}

/** What Python's compiler refuses after parsing: a stray `break`, `continue`, `yield` or `return`, and the like. */
const COMPILER_RULES = ["F404", "F407", "F622", "F701", "F702", "F704", "F706", "F707"];
const UNDEFINED_NAME = "F821";
/** Likely bugs, dead and needless code, naming, complexity and changed globals. None is about layout. */
const QUALITY_RULES = ["F", "E7", "B0", "SIM102", "SIM110", "SIM2", "N806", "C901", "ERA", "PLW0603"];

/** About how many bytes of a WebAssembly function run before V8 optimises it. The usual one is Node.js 20's. */
const TIERING_BUDGET = { usual: 1_800_000, patient: 2_000_000_000 };

let workspace: Ruff.Workspace | undefined;
let linter: Ruff.Workspace | undefined;

/** The first reason why Python would not compile this. */
export function pythonSyntaxProblem(code: string): SyntaxProblem | undefined {
  return checkPython(code).problem;
}

/** That reason, and each use of a name that nothing defines. After a star import, any name may be defined. */
export function checkPython(code: string): {
  problem?: SyntaxProblem;
  undefinedNames: { name: string; line: number }[];
} {
  workspace ??= openWorkspace([...COMPILER_RULES, UNDEFINED_NAME]);
  let found: Ruff.Diagnostic[];
  try {
    // Comments must not switch the rules off.
    found = workspace.check(code.replace(/noqa|ruff(?=\s?:)/gi, "$&_"));
  } catch (error) {
    if (!(error instanceof RangeError || (error as Error).name === "RuntimeError")) throw error;
    // The module's own stack is not unwound, so it cannot be used again.
    workspace = undefined;
    return { problem: { message: "The code is nested too deeply", line: 1 }, undefinedNames: [] };
  }
  found.sort((a, b) => a.start_location.row - b.start_location.row);
  const first = found.find((each) => each.code !== UNDEFINED_NAME);
  return {
    problem: first && { message: first.message, line: first.start_location.row },
    undefinedNames: found
      .filter((each) => each.code === UNDEFINED_NAME)
      .map(({ message, start_location }) => ({
        name: message.split("`")[1] ?? "",
        line: start_location.row,
      })),
  };
}

/** Ruff's findings on quality, for code that is known to parse. */
export function pythonLint(code: string): Required<SyntaxProblem>[] {
  linter ??= openWorkspace(QUALITY_RULES);
  const found: Ruff.Diagnostic[] = linter.check(code);
  return found.map(({ code: rule, message, start_location }) => ({
    line: start_location.row,
    message: `${message} (${rule})`,
  }));
}

function openWorkspace(select: string[]): Ruff.Workspace {
  const require = createRequire(import.meta.url);
  const path = require.resolve("@astral-sh/ruff-wasm-nodejs");
  const { Workspace, PositionEncoding }: typeof Ruff = withoutEarlyOptimising(() => require(path));
  delete require.cache[path];
  return new Workspace({ "target-version": "py314", lint: { select } }, PositionEncoding.Utf16);
}

/**
 * V8 would optimise a few huge functions of Ruff after the first checks, which takes over four seconds of CPU.
 * Unoptimised, a check takes a fifth of a millisecond. A module keeps the budget that it was loaded with.
 */
function withoutEarlyOptimising<T>(load: () => T): T {
  setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.patient}`);
  try {
    return load();
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET.usual}`);
  }
}
