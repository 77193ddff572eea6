import { escapeRegExp } from "../../base/text.js";
import { UNKNOWN } from "../../values/type.js";
import type { FunctionHead, SignatureRules, WrittenSignature } from "../parts/signatures.js";
import {
  BRACED_TYPE_TAG,
  findDocComment,
  nameFirst,
  readTypeTags,
  splitAt,
  splitHead,
} from "../shared/read-head.js";
import { container, typeReader } from "../shared/read-type.js";

/** What follows `=` in `const f = …`: up to the bracket of the parameters, or an arrow's only parameter. */
const ASSIGNED = String.raw` ?(?::[^=]{1,80})?= ?(?:async )?(?:function\b[ *]{0,3}[\w$]{0,80})? ?(?:<[^()]{1,60}>)?(?:\(|(?<only>[\w$]+) ?=>)`;
const RESULT = /^: ?(?<type>\{[^{}]*\}(?:\[\])*(?: ?\| ?\w+)*|[^{=;]+)/;

const readType = typeReader({
  forms: [
    [
      /^\{ ?\[\w+: ?(?<key>\w+)\] ?:(?<item>.+?);? ?\}$/,
      ({ key = "", item = "" }, read) => container("map", [read(key), read(item)]),
    ],
    [/^\{(?!.*\[ ?\]$)/, () => UNKNOWN],
  ],
});

export const signatures: SignatureRules = {
  readType,
  readHead,
  readsInput: /\.stdin\b|\bstdin\.|\breadFileSync\(0/,
  aliases: [/\btype +(?<name>\w+) ?= ?(?<type>[^;\n]{1,100})/g],
  documentedTypes,
  // The harness passes a map as a plain object, and a small integer as a number.
  notPassed: /Map<|\bbigint\b/,
  parameterUses: {
    text: /\.test\((?:[^()]*, ?)?@[,)]/,
    dict: /\bObject\.(?:keys|values|entries)\(@\)/,
    items: /@\.includes\b|\bof @|\bSet\(@[,)]/,
  },
  declare: (head) => `function ${head} {`,
  arityIsLoose: true,
};

function readHead(head: FunctionHead): WrittenSignature | undefined {
  const { name, shape, owner } = head;
  const assigned = new RegExp(`(?<![\\w$])${escapeRegExp(name)}${ASSIGNED}`).exec(shape);
  const only = assigned?.groups?.only;
  if (only) return { parameters: [nameFirst(only)], result: "" };
  const parts = assigned
    ? splitAt(shape, assigned.index, assigned.index + assigned[0].length - 1)
    : splitHead(head);
  if (!parts || name === "constructor") return undefined;
  return {
    parameters: parts.written.filter((each) => !/^this\b/.test(each)).map(nameFirst),
    result: (RESULT.exec(parts.after)?.groups?.type ?? "").trim().replace(/^Promise<(.*)>$/, "$1"),
    needsObject: owner !== undefined,
  };
}

/** From JSDoc. */
function documentedTypes(before: string): Map<string, string> {
  return new Map(
    Array.from(readTypeTags(findDocComment(before), BRACED_TYPE_TAG), ([name, type]) => [
      name,
      type
        .replace(/\bcharacter\b/, "char")
        .replace(".<", "<")
        .replace(/^Promise<(.*)>$/, "$1"),
    ]),
  );
}
