import type { SignatureRules } from "../parts/signatures.js";

export const signatures: SignatureRules = {};
