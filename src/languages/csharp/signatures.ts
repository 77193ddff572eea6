import { splitOutside } from "../../syntax/brackets.js";
import type { SignatureRules, WrittenParameter } from "../parts/signatures.js";
import { splitHead, typeFirst } from "../shared/read-head.js";
import { container, typeReader } from "../shared/read-type.js";

const MODIFIERS =
  /^(?:\[.*?\] ?|(?:public|private|protected|internal|static|async|virtual|override|sealed|unsafe|partial) ?)*/;
const TYPE_ARGUMENTS = String.raw`<[\w<>,?()[\] ]{1,200}>`;

const readType = typeReader({
  qualifiers: /\b(?:this|in|ref|params|scoped)\b/g,
  scalars: [
    [/^decimal$/, { kind: "float", bits: 64 }],
    [/^byte$/, { kind: "integer", bits: 8, isUnsigned: true }],
    [/^sbyte$/, { kind: "integer", bits: 8 }],
    [/^ushort$/, { kind: "integer", bits: 16, isUnsigned: true }],
    [/^ulong$/, { kind: "integer", bits: 64, isUnsigned: true }],
    [/^Task$/, { kind: "nothing" }],
    [/^T[A-Z]\w*$/, { kind: "unknown" }],
  ],
  containers: [
    [/^(?:I(?:ReadOnly)?(?:List|Collection)|IEnumerable|(?:ReadOnly)?Span)$/, "list"],
    [/^(?:I(?:ReadOnly)?|Sorted)Set$/, "set"],
    [/^(?:I(?:ReadOnly)?|Sorted)?Dictionary$/, "map"],
    [/^(?:ValueTuple|KeyValuePair)$/, "tuple"],
    [/^Nullable$/, "optional"],
  ],
  forms: [
    [/^(?<item>.+)\?$/, ({ item = "" }, read) => container("optional", [read(item)])],
    [/^(?<item>.+)\[,\]$/, ({ item = "" }, read) => read(`${item}[][]`)],
    [/^ReadOnlySpan<char>$/, () => ({ kind: "text" })],
    [/^(?:Value)?Task<(?<inner>.+)>$/, ({ inner = "" }, read) => read(inner)],
    // The items of a tuple may have names.
    [
      /^\((?<items>.+,.+)\)$/,
      ({ items = "" }, read) =>
        container(
          "tuple",
          splitOutside(items, ",").map((item) => read(item.replace(/ \w+$/, ""))),
        ),
    ],
  ],
});

export const signatures: SignatureRules = {
  readType,
  readHead(head) {
    const parts = splitHead(head);
    const result = parts?.before.replace(MODIFIERS, "");
    // A constructor has no result, and a call in a sentence has no types.
    if (!parts || !result || !/^[\w(][^=]*[\w>\])?]$|^\w$/.test(result)) return undefined;
    const parameters = parts.written.map(readParameter);
    if (parameters.some(({ name }) => !/^[a-z_]/i.test(name))) return undefined;
    return {
      parameters,
      result,
      needsObject: head.owner?.hasConstructor && !/\bstatic\b/.test(parts.before),
    };
  },
  readsInput: /\bConsole\.(?:Read(?:Line)?|In|OpenStandardInput)\b/,
  aliases: [/\busing +(?<name>\w+) ?= ?(?<type>[^;\n]{1,100})/g],
  respellings: [
    [new RegExp(String.raw`\((?:bool|object|decimal|\w+\?|[A-Z]\w*${TYPE_ARGUMENTS})\)(?=[-\w"(])`, "g"), ""],
    [new RegExp(String.raw`\bnew(?: \w+(?:${TYPE_ARGUMENTS})?\??)? ?(?:\[,*\])+\s*(?=\{)`, "g"), "new T[]"],
    [new RegExp(String.raw`\bnew List${TYPE_ARGUMENTS}(?:(?:\(\))?\s*(?=\{))?`, "g"), "ArrayList"],
    [new RegExp(String.raw`\bnew HashSet${TYPE_ARGUMENTS}(?:(?:\(\))?\s*(?=\{))?`, "g"), "HashSet"],
    [new RegExp(String.raw`\bnew Dictionary${TYPE_ARGUMENTS}(?:(?:\(\))?\s*(?=\{))?`, "g"), "HashMap"],
    [/(?<=[{,] ?)\[(?<key>"[^"\n]*"|\d+)\] ?=(?!=)/g, "$<key>:"],
    [/\bnew \w+\[0\]|\bArray\.Empty<\w+>\(\)/g, "[]"],
    [/\bTuple\.Create\b/g, "make_tuple"],
    [/(?<=[(,=] ?-?\d[\d.]{0,40})m\b/g, ""],
  ],
};

function readParameter(written: string): WrittenParameter {
  return { ...typeFirst(written), isOptional: splitOutside(written, "=").length > 1 };
}
