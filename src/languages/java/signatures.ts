import type { SignatureRules } from "../parts/signatures.js";
import { typeReader } from "../shared/read-type.js";

const readType = typeReader();

export const signatures: SignatureRules = { readType };
