import type { SignatureRules } from "../parts/signatures.js";
import { nameFirst, splitHead } from "../shared/read-head.js";
import { typeReader } from "../shared/read-type.js";

const readType = typeReader({
  scalars: [
    [/^int$/, { kind: "integer" }],
    [/^float$/, { kind: "float", bits: 64 }],
  ],
});

export const signatures: SignatureRules = {
  readType,
  readHead(head) {
    const parts = splitHead(head);
    if (!parts || /^__\w+__$/.test(head.name)) return undefined;
    return {
      parameters: parts.written.filter((each) => !/^(?:(?:self|cls)\b|[*/]$|\*\*)/.test(each)).map(nameFirst),
      result: /^->(?<type>[^:]+)/.exec(parts.after)?.groups?.type ?? "",
      needsObject: /^self\b/.test(parts.written[0] ?? ""),
    };
  },
  readsInput: /(?<![\w.])input\(|\.stdin\b|\bstdin\.|\bimport stdin\b|\(stdin\)|, ?stdin\)|\bopen\(0\)/,
  aliases: [/\btype +(?<name>\w+) ?= ?(?<type>[^\n]{1,100})/g],
  parameterUses: {
    text: /@\.(?:rstrip|lower|upper|encode|is(?:digit|alpha|lower|upper)|title)\(|\bre\.\w+\((?:[^()]*, ?)?@[,)]/,
    dict: /@\.items\(/,
    items: /\b(?:sorted|set|list|zip|enumerate|reversed|Counter)\(@[,)]/,
  },
  declare: (head) => `def ${head}:`,
};
