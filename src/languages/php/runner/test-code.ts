/** Makes test code report to the harness. Every line keeps its number. */
import { AssizeError } from "../../../base/errors.js";
import { outlineOf } from "../../../syntax/brackets.js";
import { blank, replaceWhere, shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";

const HARNESS = "\\Assize\\Tests::";
/** Not a method, a variable, a part of a longer name or a declaration. */
const BARE = String.raw`(?<![\w$\\]|->|::|\bfunction\s{1,20})`;
const ASSERT = new RegExp(String.raw`${BARE}\\?assert(?=\s*\()`, "gi");
/** `assert(false)` marks a place that right code never comes to. */
const CLAIM = new RegExp(String.raw`${ASSERT.source}\s*\((?!\s*(?:false|0)\s*[,)])`, "i");
const EXIT = new RegExp(String.raw`${BARE}(?:exit|die)\b(?<opens>\s*\()?`, "gi");
const INCLUDE = /\b(?:require|include)(?:_once)?\b[^;]{1,300};/gi;
const DECLARATION = /\b(?<!\buse )(?<keyword>function|class|interface|trait|enum)\s+&?(?<name>\w+)/gi;
const FRAMEWORKS = { PHPUnit: /\bPHPUnit|\bextends\s+\\?TestCase\b/, Pest: /\bexpect\(.*\)\s*->to[A-Z]/ };
const OTHER_FAILURE = /\b(?:throw|trigger_error)\b/i;
/** A handler that only prints the word. */
const PRINTS_FAILURE = /\bcatch\s*\([^)]*\)\s*\{(?:(?!throw)[^}]){0,300}(?:FAIL|Fail|✗|❌)/;

/** PHP prints what stands before its opening tag, so code without one gets it, and blank lines go behind it. */
export function withOpeningTag(code: string): string {
  const { space, tag } = /^(?<space>\s*)(?<tag><\?php\b)/i.exec(code)?.groups ?? {};
  if (tag) return tag + space + code.trimStart().slice(tag.length);
  if (/^\s*(?:<|#!)/.test(code)) return code;
  // A tag further down, as after a comment with the file's name, would be a syntax error.
  return `<?php ${replaceWhere(code, shapeOf(code, syntax), /^<\?php\b(?<!\?>\s*<\?php)/gm, blank)}`;
}

export function canFail(tests: string): boolean {
  const shape = shapeOf(tests, syntax);
  const exitsBadly = /\b(?:exit|die)\s*\((?!\s*0?\s*\))/i.test(shape);
  return (
    exitsBadly || shape.search(ASSERT) >= 0 || (OTHER_FAILURE.test(shape) && !PRINTS_FAILURE.test(tests))
  );
}

export interface Rewritten {
  tests: string;
  /** They can only fail by an `assert`, so one must run. */
  mustCheck: boolean;
}

interface Beside {
  sample: string;
  entryPoint?: string;
  /** The paths of the program's other files. */
  files: string[];
}

export function rewriteTests(written: string, beside: Beside): Rewritten {
  const shape = shapeOf(written, syntax);
  const [framework] = Object.entries(FRAMEWORKS).find(([, sign]) => sign.test(shape)) ?? [];
  if (framework)
    throw new AssizeError(`The task's tests are written for ${framework}, which Assize does not run.`);
  const steps = [dropIncludes, callUncalled, renameClashes, useSampleNames, reportExits, reportAssertions];
  return {
    tests: steps.reduce((text, step) => step(text, beside), withOpeningTag(written)),
    mustCheck: CLAIM.test(shape) && !OTHER_FAILURE.test(shape) && shape.search(EXIT) < 0,
  };
}

/** The sample has been loaded already, under whatever name the tests know it, and so has Composer's autoloader. */
function dropIncludes(tests: string, { files }: Beside): string {
  return replaceWhere(tests, shapeOf(tests, syntax), INCLUDE, (statement) => {
    const name = /(?<name>[\w.-]+\.php)["']/.exec(statement)?.groups?.name;
    const isOther = !name || files.some((path) => path.split("/").at(-1) === name);
    return isOther ? statement : `null;${blank(statement).slice("null;".length)}`;
  });
}

/** The task may not have asked for the namespace that the sample has. */
function useSampleNames(tests: string, { sample }: Beside): string {
  const namespace = /\bnamespace\s+(?<name>[\w\\]+)\s*;/.exec(shapeOf(sample, syntax))?.groups?.name;
  if (!namespace || tests.includes(namespace)) return tests;
  const own = new Set(findDeclarations(tests).map(({ groups }) => groups?.name));
  const uses = findDeclarations(sample).flatMap(({ groups: { keyword = "", name } = {} }) =>
    own.has(name) ? [] : `use ${/^f/i.test(keyword) ? "function " : ""}${namespace}\\${name};`,
  );
  const end =
    /^<\?php(?:\s*(?:declare\s*\([^)]*\)|namespace[^;{]*);)*/i.exec(shapeOf(tests, syntax))?.[0].length ?? 0;
  return `${tests.slice(0, end)} ${uses.join(" ")}${tests.slice(end)}`;
}

function findDeclarations(code: string): RegExpExecArray[] {
  return [...outlineOf(shapeOf(code, syntax)).matchAll(DECLARATION)];
}

function callUncalled(tests: string, { entryPoint }: Beside): string {
  const shape = shapeOf(tests, syntax);
  const calls = [
    ...outlineOf(shape).matchAll(/\bfunction\s+(?<name>test\w*|check)\s*\((?<inside>\s*)\)/gi),
  ].flatMap(({ groups: { name = "", inside = "" } = {}, 0: head, index }) => {
    if (tests.split(new RegExp(`\\b${name}\\b`, "i")).length > 2) return [];
    const parameters =
      shape.slice(index + head.length - inside.length - 1, index + head.length).split("$").length - 1;
    if (parameters === 0) return [`${HARNESS}call(${name}(...));`];
    return parameters === 1 && entryPoint ? [`${HARNESS}call(${name}(...), ${quote(entryPoint)});`] : [];
  });
  return calls.length === 0 ? tests : `${tests.replace(/\?>\s*$/, "")}\n${calls.join("\n")}\n`;
}

const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

/**
 * PHP refuses a second declaration of a name. The tests keep their own helpers under another name. For the entry point,
 * and for a class that only holds data, such as `ListNode`, they use the sample's.
 */
function renameClashes(tests: string, { sample, entryPoint }: Beside): string {
  const identify = ({ groups = {} }: RegExpExecArray): string =>
    `${/^f/i.test(groups.keyword ?? "") ? "function" : "type"} ${groups.name}`.toLowerCase();
  const taken = new Set(findDeclarations(sample).map(identify));
  const outline = outlineOf(shapeOf(tests, syntax));
  const patterns = findDeclarations(tests).flatMap((declaration) => {
    if (!taken.has(identify(declaration))) return [];
    const { keyword = "", name } = declaration.groups ?? {};
    const whole = tests.slice(declaration.index, outline.indexOf("}", declaration.index));
    const isHelper = /^f/i.test(keyword) ? name !== entryPoint : canFail(whole);
    return isHelper ? String.raw`(?<![\w$]|->|::)${name}\b` : String.raw`\b${keyword}\s+&?${name}\b`;
  });
  if (patterns.length === 0) return tests;
  return replaceWhere(
    tests,
    shapeOf(tests, syntax),
    new RegExp(patterns.join("|"), "gi"),
    (found) => `${found}_ofTests`,
  );
}

function reportExits(tests: string): string {
  const shape = shapeOf(tests, syntax);
  const outline = outlineOf(shape);
  return replaceWhere(tests, shape, EXIT, (found, { index, groups }) => {
    const isAlwaysReached =
      outline[index] !== " " && /(?:[;}]|<\?php)\s*$/.test(outline.slice(Math.max(0, index - 1000), index));
    return `${HARNESS}${isAlwaysReached ? "conclude" : "leave"}${groups?.opens ? found.replace(/\w+/, "") : "()"}`;
  });
}

function reportAssertions(tests: string): string {
  return replaceWhere(tests, shapeOf(tests, syntax), ASSERT, () => `${HARNESS}check`);
}
