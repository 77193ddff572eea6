/** How a language declares functions and names types, which `evidence` needs in order to call a sample. */
import type { Type } from "../../values/type.js";

/** Gives `undefined` for a type that no plain value has, such as a tree's node or a function. An empty text is unknown. */
export type ReadType = (written: string) => Type | undefined;

export interface WrittenParameter {
  name: string;
  /** Empty where none is declared. */
  type: string;
  isOptional?: boolean;
  /** It takes any number of arguments. */
  isRest?: boolean;
}

export interface SignatureRules {
  readType: ReadType;
}
