import { splitOutside } from "../../syntax/brackets.js";
import { UNKNOWN } from "../../values/type.js";
import type {
  FunctionHead,
  SignatureRules,
  WrittenParameter,
  WrittenSignature,
} from "../parts/signatures.js";
import { findDocComment, readTypeTags, splitAt, splitHead } from "../shared/read-head.js";
import { container, typeReader } from "../shared/read-type.js";

const STRING = String.raw`"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'`;
const FLAT_LIST = String.raw`\[(?:${STRING}|[^[\]"']){0,2000}\]`;
/** Each replacement takes the innermost array, so they are repeated for the arrays around it. */
const ARRAYS: [RegExp, string][] = [
  [new RegExp(String.raw`\barray\(((?:${STRING}|[^()"']){0,2000})\)`, "g"), "[$1]"],
  [
    new RegExp(String.raw`\[(\s*(?:${STRING}|-?\d+)\s*=>(?:${STRING}|${FLAT_LIST}|[^[\]"']){0,2000})\]`, "g"),
    "{$1}",
  ],
];

const readType = typeReader({
  scalars: [
    [/^(?:int|Integer)$/i, { kind: "integer", bits: 64 }],
    [/^float$/i, { kind: "float", bits: 64 }],
  ],
  forms: [
    // An array may be a list or a map.
    [/^(?:array|iterable|mixed)$/, () => UNKNOWN],
    [
      /^array<(?<key>\w+), ?(?<item>.+)>$/,
      ({ key = "", item = "" }, read) =>
        container(key === "int" ? "list" : "map", key === "int" ? [read(item)] : [read(key), read(item)]),
    ],
    [/^\?(?<item>.+)$/, ({ item = "" }, read) => read(`${item}|null`)],
    [/^false$/, (_, read) => read("bool")],
  ],
});

export const signatures: SignatureRules = {
  readType,
  readHead,
  readsInput: /\bSTDIN\b|\breadline\(|\b(?:fopen|file|file_get_contents)\("{13}[,)]/,
  documentedTypes,
  parameterUses: {
    text: /\b(?:str\w+|substr\w*|[lr]?trim|explode|preg_\w+|ucfirst|mb_\w+)\((?:[^()]*, ?)?@[,)]/,
    items: /\b(?:count|[ur]?sort|array_\w+|in_array|implode)\((?:[^()]*, ?)?@[,)]|\bforeach ?\(@ as\b/,
  },
  declare: (head) => `function ${head} {`,
  respellings: [
    ...ARRAYS,
    ...ARRAYS,
    ...ARRAYS,
    [/(?<=^[ \t]{0,20}|[(`]|, )\$(?=[a-z]\w*(?: = |[,)`]))/gm, ""],
  ],
};

function readHead(head: FunctionHead): WrittenSignature | undefined {
  const closure = /^\$\w+ ?= ?(?:static )?(?:function|fn) ?\(/.exec(head.shape)?.[0];
  const parts = closure ? splitAt(head.shape, 0, closure.length - 1) : splitHead(head);
  if (!parts || head.name.startsWith("__") || /\b(?:private|protected)\b/.test(parts.before))
    return undefined;
  return {
    parameters: parts.written.map(readParameter),
    result: /^(?:use ?\([^)]*\) ?)?: ?(?<type>[^{=;]+)/.exec(parts.after)?.groups?.type?.trim() ?? "",
    needsObject: head.owner?.hasConstructor && !/\bstatic\b/.test(parts.before),
  };
}

/** `type &...$name = default` */
function readParameter(written: string): WrittenParameter {
  const [declared = "", initial] = splitOutside(written, "=");
  const {
    type = "",
    rest,
    name = "",
  } = /^(?<type>[^$&.]*)&? ?(?<rest>\.\.\.)?\$?(?<name>\w*)$/.exec(declared)?.groups ?? {};
  const isRest = rest !== undefined;
  // A statement may leave out the dollar sign.
  if (name === "") return { name: type.trim(), type: "", isOptional: initial !== undefined };
  return { name, type: isRest ? "" : type.trim(), isOptional: isRest || initial !== undefined, isRest };
}

/** From PHPDoc, as LeetCode writes it. */
function documentedTypes(before: string): Map<string, string> {
  return readTypeTags(
    findDocComment(before),
    /@(?:param +(?<type>[^$\n]{1,100}?) +&?\$(?<name>\w+)|return +(?<result>(?:[^\s,]|, ?){1,100}))/g,
  );
}
