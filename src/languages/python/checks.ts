import type { CheckRules } from "../parts/checks.js";

export const checks: CheckRules = {};
