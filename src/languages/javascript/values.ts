import type { ValueRules } from "../parts/values.js";

export const values: ValueRules = {};
