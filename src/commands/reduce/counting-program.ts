/** A reference in Python or JavaScript that reports how often it took each branch, in place of its result. */

import { parserFor } from "../../languages/dialect.js";
import type { RunnableLanguage } from "../../languages/parts/runner.js";
import { type Branch, withBranchCounters } from "./branch-counters.js";
import { compiledCountingProgram } from "./compiled-coverage.js";

const MARK = "ASSIZE-BRANCHES";
const ENTRY_POINT = "_assize_count";
/** A call is cut off here, since counting is several times slower than running. */
const MOST_STEPS = 200_000;
const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

export interface CountingProgram {
  code: string;
  entryPoint?: string;
  reportsBy: "result" | "stderr";
  branches: Branch[];
}

interface Counter {
  /** Goes before the program. */
  head(branches: number): string;
  onExit: string;
  /** Goes after it: a function that calls the method of `owner`, or else the function. */
  caller(name: string, owner: string): string;
}

const PYTHON: Counter = {
  head: (branches) => `
import builtins as _assize_builtins
_assize_counts = [0] * ${branches}
_assize_left = -1
def _assize_enter(branch):
    global _assize_left
    _assize_counts[branch] += 1
    if _assize_left == 0:
        raise SystemExit
    _assize_left -= 1
def _assize_test(branch, condition):
    _assize_enter(branch if condition else branch + 1)
    return condition
def _assize_report():
    return f"${MARK} {_assize_counts}"
`,
  onExit: `__import__("atexit").register(lambda write=__import__("os").write: write(1, _assize_report().encode()))\n`,
  caller: (name, owner) => `
def ${ENTRY_POINT}(*args):
    global _assize_left
    _assize_counts[:] = [0 for _ in _assize_counts]
    _assize_left = ${MOST_STEPS}
    names = _assize_builtins.globals()
    is_method = _assize_builtins.hasattr(names.get("${owner}"), "${name}")
    try:
        result = (names["${owner}"]().${name} if is_method else ${name})(*args)
        if _assize_builtins.hasattr(result, "__await__"):
            __import__("asyncio").run(result)
    except SystemExit:
        pass
    return _assize_report()
`,
};

const JAVASCRIPT: Counter = {
  head: (branches) => `
const _assize_counts = new Array(${branches}).fill(0);
let _assize_left = -1;
function _assize_enter(branch) {
  _assize_counts[branch]++;
  if (_assize_left === 0) throw _assize_counts;
  _assize_left--;
}
function _assize_test(branch, condition) {
  _assize_enter(condition ? branch : branch + 1);
  return condition;
}
const _assize_report = () => "${MARK} " + JSON.stringify(_assize_counts);
`,
  onExit: `globalThis.process.on("exit", () => globalThis.process.stdout.write(_assize_report()));\n`,
  caller: (name, owner) => `
;async function ${ENTRY_POINT}(...args) {
  _assize_counts.fill(0);
  _assize_left = ${MOST_STEPS};
  const exported = module.exports.default ?? module.exports;
  const holders = [typeof ${owner} === "undefined" ? exported : ${owner}, module.exports];
  const holder = holders.find((each) => each.${name} ?? each.prototype?.${name});
  try {
    if (typeof ${name} === "function") await ${name}(...args);
    else if (holder) await (holder.${name} ? holder : new holder()).${name}(...args);
    else await exported(...args);
  } catch (error) {
    if (error !== _assize_counts) throw error;
  }
  return _assize_report();
}
`,
};

/** Gives nothing for the other languages. */
export async function countingProgram(
  { code, language, entryPoint = "solution" }: { code: string; language: string; entryPoint?: string },
  form: "calls" | "stdin",
): Promise<CountingProgram | undefined> {
  const compiled = await compiledCountingProgram(code, language as RunnableLanguage);
  if (compiled) return { ...compiled, entryPoint, reportsBy: "stderr" };
  if (language !== "python" && language !== "javascript" && language !== "typescript") return undefined;
  const [name = "", owner = "Solution"] = entryPoint.split(".").reverse();
  if (!NAME.test(name) || !NAME.test(owner)) return undefined;
  const tree = (await parserFor(language))(code);
  const counter = language === "python" ? PYTHON : JAVASCRIPT;
  const { source, branches } = withBranchCounters(tree, language, form === "calls");
  const mustBeFirst = ["future_import_statement", "hash_bang_line"];
  const start = tree.root.children.findLast(({ type }) => mustBeFirst.includes(type))?.end ?? 0;
  const pieces = [
    source.slice(0, start),
    counter.head(branches.length),
    form === "stdin" ? counter.onExit : "",
    source.slice(start),
    form === "calls" ? counter.caller(name, owner) : "",
  ];
  return { code: pieces.join(""), entryPoint: ENTRY_POINT, branches, reportsBy: "result" };
}

/** How often each branch was taken, from what such a program returned or printed. */
export function countsIn(text: string | undefined): number[] | null {
  const list = text && new RegExp(`${MARK} (\\[[\\d, ]*\\])`).exec(text)?.[1];
  return list ? JSON.parse(list) : null;
}

export { countsInLog } from "./compiled-coverage.js";
