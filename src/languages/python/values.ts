import { STRICT } from "../../values/policy.js";
import type { ValueRules } from "../parts/values.js";

export const values: ValueRules = {
  notation: "literal",
  equality: STRICT,
  containers: ["tuple", "set"],
  typesAreHints: true,
};
