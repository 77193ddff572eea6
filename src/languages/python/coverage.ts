import { is } from "../../syntax/program.js";
import { insertAt } from "../../syntax/splice.js";
import { COUNTING_FUNCTION, COUNTS_MARK, type Coverage, MOST_STEPS } from "../parts/coverage.js";

export const coverage: Coverage = {
  // It starts with a bracket, since `if(x)` is allowed and a space at the start of a statement is not.
  aroundCondition: (branch) => [`(_assize_test(${branch}, (`, ")))"],
  atEntry({ children, start }, branch, source) {
    const enter = `_assize_enter(${branch})`;
    const at = children[0]?.start ?? start;
    const before = source.slice(source.lastIndexOf("\n", at) + 1, at);
    return { opening: insertAt(at, before.trim() === "" ? `${enter}\n${before}` : `${enter}; `) };
  },
  countsBody: (loop) => is(loop, "iteration"),
  counters: {
    reportsBy: "result",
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
    return f"${COUNTS_MARK} {_assize_counts}"
`,
    onExit: `__import__("atexit").register(lambda write=__import__("os").write: write(1, _assize_report().encode()))\n`,
    caller: (name, owner) => `
def ${COUNTING_FUNCTION}(*args):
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
  },
};
