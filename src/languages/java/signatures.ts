import type { SignatureRules } from "../parts/signatures.js";
import { resultBefore, splitHead, typeFirst } from "../shared/read-head.js";
import { typeReader } from "../shared/read-type.js";

const readType = typeReader();

export const signatures: SignatureRules = {
  readType,
  readHead(head) {
    const parts = splitHead(head);
    const result = parts && resultBefore(parts.before);
    if (!parts || !result) return undefined;
    const parameters = parts.written.map(typeFirst);
    // A call in a sentence is no declaration.
    if (parameters.some(({ name }) => !/^[a-z_]/i.test(name))) return undefined;
    return {
      parameters,
      result,
      needsObject: head.owner?.hasConstructor && !/\bstatic\b/.test(parts.before),
    };
  },
  readsInput: /\bSystem\.in\b/,
};
