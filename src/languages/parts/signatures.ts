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

/** A function's head, as the finder of statements gives it. */
export interface FunctionHead {
  name: string;
  /** All before its body, with blanks for comments, `"` for strings, and single spaces. */
  shape: string;
  /** The class or type whose method it is. */
  owner?: { name: string; hasConstructor: boolean };
}

export interface WrittenSignature {
  /** Without the receiver of a method. */
  parameters: WrittenParameter[];
  /** Its result's type, or empty where none is declared. */
  result: string;
  /** It is a method that needs an object with a state, as a stack's `pop` does. */
  needsObject?: boolean;
}

export type ParameterRole = "text" | "dict" | "matrix" | "items";

export interface SignatureRules {
  readType: ReadType;
  /** Gives nothing for what is no function to call. `shared/read-head.ts` has the usual pieces. */
  readHead(head: FunctionHead): WrittenSignature | undefined;
  /** Matches the shape of code that reads standard input. */
  readsInput: RegExp;
  /** A global pattern for a type's other name, with the groups `name` and `type`. */
  aliases?: RegExp[];
  /** The types in the comment that ends `before`, by parameter. The result's has the empty name. */
  documentedTypes?(before: string): Map<string, string>;
  /** Written types that its harness cannot pass, although they have plain values. */
  notPassed?: RegExp;
  /** Makes code of a head that a statement writes without its keyword, such as `chunk(items, size)`. */
  declare?(head: string): string;
  /**
   * Where parameters have no types: what code does with one that is a text, a map or a sequence, besides what most
   * languages do. `@` stands for the parameter.
   */
  parameterUses?: Partial<Record<ParameterRole, RegExp>>;
  /** A call may leave out any argument, so starter code may list parameters that no caller gives. */
  arityIsLoose?: boolean;
  /**
   * Replacements that turn its own ways to write a value or a call, such as `vec![1]`, into those that the reader of
   * examples knows: JSON, Python's literals, and lists in braces.
   */
  respellings?: [pattern: RegExp, replacement: string][];
}
