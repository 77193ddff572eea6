/** What a language says of its trees, beyond its `Grammar`, so that an outline can be read from them. */
import type { Node, ParsedProgram } from "../grammar.js";

import type { Outline, Routine, Site, TypeDefinition, Value } from "./outline.js";

type ByType<T> = Record<string, T | undefined>;
export type ReadValue = (node: Node, at: Place) => Value;
export type Statement = "for" | "while" | "if" | "switch";

export interface OutlineReader {
  names: NameNodes;
  /** Nodes that hold a definition. Each gives the place of its children. */
  definitions: ByType<(node: Node, at: Place) => Place>;
  /** Nodes that say something about the program. */
  facts: ByType<(node: Node, at: Place) => void>;
  /** Expressions that show a value or a type. Names, calls and parentheses need no entry. */
  values: ByType<ReadValue>;
  statements: ByType<Statement>;
  /** Keywords that may also be names, and are then no keywords: `re.match`, `promise.catch`. */
  softKeywords?: Set<string>;
  /** Adds what can only be told once every block has been read. */
  finish?(outline: Outline): void;
}

/** The types of the nodes that names are made of, or stand in. */
export interface NameNodes {
  /** A single name of a value or a type. */
  plain: Set<string>;
  /** Their first part holds their last, as in `a.b`. */
  dotted: Set<string>;
  /** A name, followed by type arguments. */
  generic?: Set<string>;
  /** They stand for the name that is their first part. */
  wrapping: Set<string>;
  /** Names of several tokens, such as an operator's. */
  spelled?: Set<string>;
  /** The names in these are declared, and not used. */
  declaring?: Set<string>;
  /** A name directly in one of these is declared, although what is deeper may be used. */
  binding?: Set<string>;
  /** A name directly in one of these is called, as a decorator is. */
  applying?: Set<string>;
  /** An argument or an element with a key before its value. */
  keyed?: Set<string>;
  /** Leaves that are text, although they may look like a name. */
  text: Set<string>;
}

export interface Assignment {
  path: string[];
  value: Value;
  line: number;
  site: Site;
}

/** Where the walk stands. */
export interface Place {
  outline: Outline;
  /** They are given to their variables at the end, as a field may be declared below its use. */
  assignments: Assignment[];
  reader: OutlineReader;
  program: ParsedProgram;
  block: number;
  lineAt: (offset: number) => number;
  /** What a variable declared here would be. */
  level: "global" | "field" | "local";
  routine?: Routine;
  type?: TypeDefinition;
  package?: string;
}

export function siteAt(node: Node, { program, routine }: Place): Site {
  return { program, node, routine };
}
