import type { Grammar } from "../../syntax/grammar.js";
import { catchSyntaxError, grammar as javascript } from "../javascript/grammar.js";

export const grammar: Grammar = {
  ...javascript,
  async findSyntaxError({ source, hasError }) {
    if (!hasError) return undefined;
    const { transform } = await import("sucrase");
    return catchSyntaxError(() => transform(source, { transforms: ["typescript"] }));
  },
};
