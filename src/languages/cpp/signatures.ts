import type { SignatureRules } from "../parts/signatures.js";
import { resultBefore, splitHead, typeFirst } from "../shared/read-head.js";
import { typeReader } from "../shared/read-type.js";

const readType = typeReader({ scalars: [[/^char ?\*$/, { kind: "text" }]] });

export const signatures: SignatureRules = {
  readType,
  readHead(head) {
    const parts = splitHead(head);
    const result = parts && (/->(?<type>.+)/.exec(parts.after)?.groups?.type ?? resultBefore(parts.before));
    if (!parts || !result) return undefined;
    const parameters = parts.written.filter((each) => each !== "void").map(typeFirst);
    return { parameters, result, needsObject: head.owner !== undefined };
  },
  readsInput: /\b(?:cin|stdin)\b|\b(?:scanf|getchar|gets)\(/,
  aliases: [
    /\btypedef +(?<type>[^;\n]{1,100}) (?<name>\w+);/g,
    /\busing +(?<name>\w+) ?= ?(?<type>[^;\n]{1,100})/g,
  ],
};
