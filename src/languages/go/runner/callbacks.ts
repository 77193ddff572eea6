/** Tests whose every check is in a callback or a subtest check nothing unless one of those runs. */
import { closerAt } from "../../../syntax/brackets.js";
import { blank, shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";

/** The head of a function that is given to a call, with the name of its `*testing.T`. */
const CALLBACK = /[(,]\s*func\s*\((?:\s*(\w+)\s+\*testing\.T\s*|[^()]+)\)[^{}\n]*\{/g;
const CHECK =
  /\.(?:Error|Fatal|Fail)\w*\((?!\))|\.Fail(?:Now)?\(|\b(?:assert|require)\.|\b(?:panic|assizeExit)\(|\bExample|[(,]\s*t\s*[,)]/;
/** Unlike a bare `t.Error`, which marks a callback that must not run. */
const COMPARES = /\b(?:if|switch)\b|\b(?:assert|require)\.(?!Fail)/;

/** The code with a call of the harness in each of them, or `undefined` if it checks elsewhere too. */
export function withCallbacksNoted(body: string): string | undefined {
  const code = shapeOf(body, syntax);
  const callbacks = [...code.matchAll(CALLBACK)]
    .map(({ 0: head, 1: subtest, index }) => {
      const start = index + head.length;
      const closer = closerAt(code, start - 1, code.length);
      return { subtest, start, text: code.slice(start, closer < 0 ? undefined : closer + 1) };
    })
    .filter(({ text }) => CHECK.test(text));
  const inner = callbacks.filter(
    ({ start, text }, at) => (callbacks[at + 1]?.start ?? Infinity) > start + text.length,
  );
  const rest = inner.reduce(
    (left, { start, text }) => left.slice(0, start) + blank(text) + left.slice(start + text.length),
    code,
  );
  if (CHECK.test(rest) || !inner.some(({ text }) => COMPARES.test(text))) return undefined;
  return inner.reduceRight(
    (text, { start, subtest }) =>
      `${text.slice(0, start)}${subtest && subtest !== "_" ? `defer assizeReach(${subtest})` : "assizeReach(nil)"};${text.slice(start)}`,
    body,
  );
}
