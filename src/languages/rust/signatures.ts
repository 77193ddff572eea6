import { splitOutside } from "../../syntax/brackets.js";
import { type Type, UNKNOWN } from "../../values/type.js";
import type { SignatureRules } from "../parts/signatures.js";
import { splitHead } from "../shared/read-head.js";
import { container, typeReader } from "../shared/read-type.js";

const MOST_TUPLE_ITEMS = 16;
const RECEIVER = /^(?:&\s*(?:'\w+ )?)?(?:mut )?self\b/;

const INTEGERS = ["8", "16", "32", "64", "128", "size"].flatMap((size): [RegExp, Type][] => {
  const bits = Number(size) || 64;
  return [
    [new RegExp(`^i${size}$`), { kind: "integer", bits }],
    [new RegExp(`^u${size}$`), { kind: "integer", bits, isUnsigned: true }],
  ];
});

const readType = typeReader({
  qualifiers: /\bmut\b|'\w+,?/g,
  scalars: [...INTEGERS, [/^f64$/, { kind: "float", bits: 64 }], [/^f32$/, { kind: "float", bits: 32 }]],
  containers: [
    [/^Vec(?:Deque)?$/, "list"],
    [/^BTreeSet$/, "set"],
    [/^BTreeMap$/, "map"],
    [/^Option$/, "optional"],
  ],
  forms: [
    [/^\( ?\)$/, () => ({ kind: "nothing" })],
    [
      /^\[(?<item>.+); ?(?<size>\w+)\]$/,
      ({ item = "", size }, read) =>
        Number(size) <= MOST_TUPLE_ITEMS
          ? container("tuple", Array(Number(size)).fill(read(item)))
          : undefined,
    ],
    [/^\[(?<item>.+)\]$/, ({ item = "" }, read) => container("list", [read(item)])],
    // An `Err` counts as an error that was raised.
    [
      /^(?:Result|Box|Rc|Arc|Cow)<(?<inner>.+)>$/,
      ({ inner = "" }, read) => read(splitOutside(inner, ",")[0] ?? ""),
    ],
    [/^impl (?:AsRef|Into)<(?<inner>.+)>$/, ({ inner = "" }, read) => read(inner)],
    [
      /^impl (?:Into)?Iterator<Item ?= ?(?<item>.+)>[ +]*$/,
      ({ item = "" }, read) => container("list", [read(item)]),
    ],
    [/^impl (?:Display|ToString)$/, () => UNKNOWN],
  ],
});

export const signatures: SignatureRules = {
  readType,
  readHead(head) {
    const parts = splitHead(head);
    if (!parts) return undefined;
    const parameters = parts.written
      .filter((written) => !RECEIVER.test(written))
      .map((written) => {
        const { name = "", type = "" } =
          /^(?:mut )?(?<name>[^:]*?) ?:(?<type>.*)/.exec(written)?.groups ?? {};
        return { name, type: type.trim() };
      });
    const result = /^-> ?(?<type>.*?)(?: where\b.*|;)?$/.exec(parts.after)?.groups?.type ?? "()";
    const hasReceiver = parameters.length < parts.written.length;
    return { parameters, result, needsObject: hasReceiver && head.owner?.name !== "Solution" };
  },
  readsInput: /\bstdin\b|\b(?:input|read|scan)!/,
  aliases: [/\btype +(?<name>\w+) ?= ?(?<type>[^;\n]{1,100})/g],
  declare: (head) => `fn ${head} {`,
  respellings: [
    [/(?<=[(,=] ?)&(?:mut )?(?=vec!|\[|"|String::|Hash(?:Map|Set)::)/g, ""],
    [/\bvec!(?=\[)/g, ""],
    [/\bVec::(?:<[\w<>(), ]{1,200}>::)?new\(\)/g, "[]"],
    [/\bString::new\(\)/g, '""'],
    [/\b(?:String::from|Some|Ok)(?=\()/g, ""],
    [/(?<=["\]])\.(?:to_string|to_owned|to_vec|into)\(\)/g, ""],
    [/\b(?:Hash|BTree)(?<kind>Map|Set)::(?:from|new)(?=\()/g, "Hash$<kind>"],
    [/(?<=\b\d[\d._]{0,40})_?(?:[iu](?:8|16|32|64|128|size)|f32|f64)\b/g, ""],
    [/\bassert_eq!/g, "assertEqual"],
    [/\bassert!/g, "assert"],
  ],
};
