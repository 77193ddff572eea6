import type { SignatureRules } from "../parts/signatures.js";
import { typeReader } from "../shared/read-type.js";

const readType = typeReader({
  scalars: [
    [/^int$/, { kind: "integer" }],
    [/^float$/, { kind: "float", bits: 64 }],
  ],
});

export const signatures: SignatureRules = { readType };
