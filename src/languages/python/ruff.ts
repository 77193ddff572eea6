/** Exact Python syntax, by Ruff: tree-sitter accepts much that Python does not. It takes half a second to load. */
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type * as Ruff from "@astral-sh/ruff-wasm-nodejs";
import type { Checker, SyntaxProblem } from "../../syntax/syntax.js";

/** What Python's compiler refuses after parsing: a stray `break`, `continue`, `yield` or `return`, and the like. */
const COMPILER_RULES = ["F404", "F407", "F622", "F701", "F702", "F704", "F706", "F707"];
const UNDEFINED_NAME = "F821";
/** Likely bugs, dead and needless code, naming, complexity and changed globals. None is about layout. */
const QUALITY_RULES = ["F", "E7", "B0", "SIM102", "SIM110", "SIM2", "N806", "C901", "ERA", "PLW0603"];

let workspace: Ruff.Workspace | undefined;
let linter: Ruff.Workspace | undefined;

export const ruff: Checker = { check: checkPython, lint: pythonLint };

/** The first reason why Python would not compile this, and each use of a name that nothing defines. After a star import, any name may be defined. */
function checkPython(code: string): {
  problem?: SyntaxProblem;
  undefinedNames: { name: string; line: number }[];
} {
  workspace ??= openWorkspace({ lint: { select: [...COMPILER_RULES, UNDEFINED_NAME] } });
  let found: Ruff.Diagnostic[];
  try {
    // Comments must not switch the rules off.
    found = diagnose(workspace, code.replace(/noqa|ruff(?=\s?:)/gi, "$&_"));
  } catch (error) {
    if (!isOverflow(error)) throw error;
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
function pythonLint(code: string): Required<SyntaxProblem>[] {
  linter ??= openWorkspace({ lint: { select: QUALITY_RULES } });
  return diagnose(linter, code).map(({ code: rule, message, start_location }) => ({
    line: start_location.row,
    message: `${message} (${rule})`,
  }));
}

export function isOverflow(error: unknown): boolean {
  return error instanceof RangeError || (error as Error).name === "RuntimeError";
}

export function diagnose(checker: Ruff.Workspace, code: string): Ruff.Diagnostic[] {
  return withoutOptimising(() => checker.check(code));
}

export function openWorkspace(settings: object): Ruff.Workspace {
  const require = createRequire(import.meta.url);
  const path = require.resolve("@astral-sh/ruff-wasm-nodejs");
  return withoutOptimising(() => {
    const { Workspace, PositionEncoding }: typeof Ruff = require(path);
    delete require.cache[path];
    return new Workspace({ "target-version": "py314", ...settings }, PositionEncoding.Utf16);
  });
}

/**
 * V8 would optimise a few huge functions of Ruff once they are hot, which takes over four seconds of CPU and 350 MiB.
 * Unoptimised, a check takes a tenth of a millisecond. Node.js 20 reads these flags as a module loads, and 24 at each
 * function's first call.
 */
function withoutOptimising<T>(action: () => T): T {
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
  try {
    return action();
  } finally {
    setFlagsFromString("--wasm-dynamic-tiering");
    setFlagsFromString("--wasm-tier-up");
  }
}
