import type { ReplyRules } from "../parts/replies.js";
import { BEFORE_MEMBER, CODE_LINE } from "../shared/c-family.js";
import { modules } from "./modules.js";

export const replies: ReplyRules = {
  codeLine: new RegExp(
    `${CODE_LINE.source}|^(?:import|export) .*"$|^(?:export )?(?:type|interface|enum) [A-Z]`,
  ),
  usage: {
    reads: /(?<![.\w])prompt\s?\(|\b(?:stdin|readFileSync|createInterface|argv)\b/,
    writes: /\b(?:print|stdout|console\.\w+)\b/,
    checks: /^\s*(?:describe|it|test|expect)\s?\(/,
    mainGuard: /^\s*if\b.{0,40}\b(?:require\.main|import\.meta|module\.parent)\b/,
    runtime: /^process$/,
    exports: /^\s*(?:module\.exports|exports\.|export\s*\{|export default \w+;?$)/,
  },
  innerFunction: /\b(?:function|class)\b|=>/,
  // A pattern cannot always be told from a division.
  hidesBrackets: /\//,
  taskHelpers: { isReference, unqualify },
  modules,
};

function isReference(before: string, after: string): boolean {
  const isKeyOrImport = /[{,]\s*$/.test(before) && /^(?:\s*:|[\w$\s,:]*\})/.test(after);
  return !isKeyOrImport && !BEFORE_MEMBER.test(before);
}

/** Tests may reach a helper through the name that they give to the sample's module. */
function unqualify(tests: string, helpers: string[]): string {
  const module = /\b(\w+)(?: ?= ?require\(| from )["']\./.exec(tests)?.[1];
  if (!module) return tests;
  return tests.replace(new RegExp(String.raw`(?<![\w.])${module}\.(\w+)`, "g"), (text, name) =>
    helpers.includes(name) ? name : text,
  );
}
