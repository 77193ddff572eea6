/** Makes test code report to the harness. Every line keeps its number, and every command its status. */
import { AssizeError } from "../../../base/errors.js";
import { replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";

const WORDS = String.raw`(?:[^;&|\n()]|\d?>&\d|\((?:[^()\n]|\([^()\n]*\))*\))`;
const CONDITIONS = [
  String.raw`\[\[\s(?:(?!\]\]\s*[;&|\n])[^\n]|(?<=&&|\|\|)\n){1,2000}?\s\]\]`,
  String.raw`\(\((?=[^\n]*?(?:[=!]=|[^<>][<>][^<>]))(?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)\)`,
  String.raw`(?:${WORDS}{1,1000}\|[ \t]*)*(?:\[|test|diff|cmp|grep +-\w*q\w*)[ \t]${WORDS}{1,1000}`,
];
/** `set -e` overlooks a command after `!`, but its author meant it as a check. */
const CONDITION = `(?:${CONDITIONS.join("|")}|![ \t]${WORDS}{1,1000})`;
const COMMAND_START = String.raw`(?=\S)(?<=(?:^|[\n;{]|\b(?:then|else|do)[ \t])[ \t]*)(?!(?:if|elif|while|until|then|else|do|\{)\s)`;
/** Conditions that stand alone, and whose status the next command does not look at. */
const CHECK = new RegExp(
  String.raw`${COMMAND_START}${CONDITION}(?:[ \t]*&&\s*${CONDITION})*(?<=\S)(?=[ \t]*(?:[;\n]|$))(?![\s;]*[^;\n]*\$\?)`,
  "g",
);
const FAILING_RETURN = /\breturn[ \t]+[1-9]\d*(?=\s*(?:[;\n}]|$))/g;
const WAY_TO_FAIL = /\b(?:exit|return)[ \t]+[^0\s;]|\bset[ \t]+(?:-\w*e|-o errexit)|\bfalse[ \t]*(?:[;\n]|$)/;
const DEFINITION = /^[ \t]*(?:function[ \t]+(?<named>[\w-]+)|(?<bare>[\w-]+)[ \t]*\(\))/gm;
/** `[[ $failures -gt 0 ]] && exit 1` as the last line has the status 1 when all is well. */
const LAST_GUARD = /&&[^\n|]*\b(?:exit|return)\b[^\n|]*\s*$/;

export function canFail(tests: string): boolean {
  const shape = shapeOf(tests, syntax);
  return WAY_TO_FAIL.test(shape) || /^#!.* -\w*e/.test(tests) || shape.search(CHECK) >= 0;
}

export function rewriteTests(written: string, entryPoint = ""): string {
  const shape = shapeOf(written, syntax);
  const defined = Array.from(shape.matchAll(DEFINITION), ({ groups }) => groups?.named ?? groups?.bare ?? "");
  refuseFrameworks(shape, [...defined, entryPoint]);
  const uncalled = defined.filter(
    (name) => /^test/.test(name) && written.split(new RegExp(`\\b${name}\\b`)).length === 2,
  );
  const checked = replaceWhere(written, shape, CHECK, (check) => `${check} && assize_held || assize_broke`);
  const tests = replaceWhere(
    checked,
    shapeOf(checked, syntax),
    FAILING_RETURN,
    (found) => `{ assize_returning; ${found}; }`,
  );
  const options = /^#!.* -\w*e/.test(written) ? "set -e; " : "";
  return [
    options + tests,
    ...(LAST_GUARD.test(shape.trimEnd().slice(-500)) ? [":"] : []),
    ...uncalled,
    "",
  ].join("\n");
}

function refuseFrameworks(shape: string, defined: string[]): void {
  if (/^[ \t]*@test\s/m.test(shape))
    throw new AssizeError("The task's tests are written for Bats, which Assize does not run.");
  const foreign = shape.match(/(?<=^[ \t]*)assert\w*(?=[ \t])/gm)?.find((name) => !defined.includes(name));
  if (foreign)
    throw new AssizeError(
      `The task's tests call ${foreign}, which they do not define. Assize has no framework for Bash.`,
    );
}

/** The scripts that the tests start or load, and do not write themselves. Each of those names means the sample. */
export function scriptsNamed(tests: string): string[] {
  const code = tests.replace(/^[ \t]*#.*/gm, "");
  const names = new Set(code.match(/(?<![\w.*-])\w[\w-]*\.(?:sh|bash)\b/g));
  return [...names].filter(
    (name) => !new RegExp(`>[ \\t]*\\S*${name}|\\btouch\\b.*${name}`).test(code) && isStarted(name, code),
  );
}

function isStarted(name: string, code: string): boolean {
  return new RegExp(
    String.raw`(?:\b(?:bash|sh|source)[ \t]+["']?|(?:^|\s)\.[ \t]+["']?|\./|[)}"A-Z]/|\bSCRIPT\w*=["']?)${name}`,
    "m",
  ).test(code);
}
