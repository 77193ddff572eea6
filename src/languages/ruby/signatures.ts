import { splitOutside } from "../../syntax/brackets.js";
import type {
  FunctionHead,
  SignatureRules,
  WrittenParameter,
  WrittenSignature,
} from "../parts/signatures.js";
import { BRACED_TYPE_TAG, readTypeTags, splitAt } from "../shared/read-head.js";
import { typeReader } from "../shared/read-type.js";

/** Up to the parameters, which need no brackets. */
const OPENING = /^(?:\w+ )?def (?<owner>\w+\.)?\w+[?!]? ?|^\w+ ?= ?-> ?/;
const BLOCK_PARAMETERS = /^\w+ ?= ?(?:lambda|proc|Proc\.new)(?: ?(?:\{|do) ?\|(?<list>[^|]*)\|)?/;

export const signatures: SignatureRules = {
  readType: typeReader({
    scalars: [
      [/^Integer$/, { kind: "integer" }],
      [/^Float$/, { kind: "float", bits: 64 }],
    ],
  }),
  readHead,
  readsInput: /(?<![\w.])(?:gets|readlines?|STDIN|ARGF)\b|\$stdin\b|\$</,
  documentedTypes,
  parameterUses: {
    text: /@\.(?:split|strip|chars|each_char|(?:up|down|swap)case|g?sub|scan|tr|start_with|end_with)\b/,
    dict: /@\.(?:keys|values|key\?|each_(?:pair|key|value))/,
    items: /@\.(?:each\w*|select|reject|inject|size|sum|min|max|uniq|sort_by|first|last)\b/,
  },
  declare: (head) => `def ${head}\n`,
  respellings: [
    [/(?<=\w)(?:\.call|[?!])(?=\()/g, ""],
    // A symbol, as a value or a key. The harness passes and returns it as a text.
    [/(?<=[([{]|[,>] ):([a-z_]\w*)(?=[,)\]}\n]| =>| \}|$)/g, '"$1"'],
  ],
};

function readHead({ name, shape, owner }: FunctionHead): WrittenSignature | undefined {
  if (name === "initialize") return undefined;
  const opening = OPENING.exec(shape);
  const written = opening
    ? parametersAt(shape, opening[0].length)
    : BLOCK_PARAMETERS.exec(shape)?.groups?.list?.split(",");
  return (
    written && {
      parameters: written
        .map((each) => each.trim())
        .filter((each) => !/^(?:&|\*\*)/.test(each))
        .map(readParameter),
      result: "",
      needsObject: owner?.hasConstructor && opening?.groups?.owner === undefined,
    }
  );
}

function parametersAt(shape: string, at: number): string[] | undefined {
  return shape[at] === "("
    ? splitAt(shape, 0, at)?.written
    : splitOutside(shape.slice(at).replace(/^=.*|[;{].*/, ""), ",");
}

/** The harness gives what is left of an argument list to the keywords, in order. */
function readParameter(written: string): WrittenParameter {
  const {
    rest,
    name = "",
    initial,
  } = /^(?<rest>\*)?(?<name>\w*) ?(?:[:=] ?(?<initial>.+)?)?/.exec(written)?.groups ?? {};
  return { name, type: "", isOptional: Boolean(rest ?? initial), isRest: Boolean(rest) };
}

/** From the comments above it, as LeetCode writes them. */
function documentedTypes(before: string): Map<string, string> {
  const comment =
    before
      .slice(-2000)
      .trimEnd()
      .split(/^(?![ \t]*#).*\n/m)
      .at(-1) ?? "";
  return readTypeTags(comment, BRACED_TYPE_TAG);
}
