import { shapeOf } from "../syntax/shape.js";
import type { Language } from "./language.js";

/** The code's shape. Where a language's comments and strings are not known, that is the code itself. */
export function maskIn(code: string, { syntax }: Language): string {
  return syntax ? shapeOf(code, syntax) : code;
}
