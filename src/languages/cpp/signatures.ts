import type { SignatureRules } from "../parts/signatures.js";
import { typeReader } from "../shared/read-type.js";

const readType = typeReader({ scalars: [[/^char ?\*$/, { kind: "text" }]] });

export const signatures: SignatureRules = { readType };
