import { LOOSE } from "../../values/policy.js";
import type { ValueRules } from "../parts/values.js";

export const values: ValueRules = { notation: "json", equality: LOOSE, containers: [], typesAreHints: true };
