/** What a program defines and uses, in the same terms for every language. Lines are those of the answer. */
import type { Node, ParsedProgram } from "../grammar.js";

import type { Variable as Declared } from "../scopes.js";

/** Where a name stands, which decides what it means. */
export interface Site {
  program: ParsedProgram;
  node: Node;
  routine?: Routine;
}

export interface Value {
  text: string;
  /** "new" is certainly a construction. In some languages a "call" may be one too. */
  kind: "literal" | "name" | "call" | "new" | "collection" | "other";
  /** Its type, where the expression shows it. */
  type?: string;
  /** The name, or what is called. */
  path?: string[];
  site?: Site;
  /** Arguments or elements. */
  items?: Item[];
}

export interface Item {
  key?: string;
  value: Value;
}

export interface Variable {
  name: string;
  line: number;
  /** The last three have a name and a value, but are not variables to a rule. */
  role: "global" | "field" | "local" | "parameter" | "macro" | "function";
  type?: string;
  /** `undefined` where a declaration has no initialiser. */
  value?: Value;
  /** What is assigned to it afterwards. */
  later: { value: Value; line: number; routine?: Routine }[];
  isConstant?: boolean;
  /** `const char* name`, which can itself be assigned to. */
  pointsToConstant?: boolean;
  isStatic?: boolean;
  /** Its name may be that of a field of outside data: it is taken out of an object, or describes one. */
  isBorrowed?: boolean;
  /** The type whose member it is. */
  owner?: string;
  routine?: Routine;
}

export interface Routine {
  /** Empty for a lambda. */
  name: string;
  line: number;
  lastLine: number;
  block: number;
  parameters: { name: string; type?: string }[];
  returns?: string;
  /** What its `return` statements give. */
  results: Value[];
  hasBody: boolean;
  /** It is there to be overridden: pure virtual, or a body that does nothing. */
  isAbstract?: boolean;
  isConstructor?: boolean;
  /** It is marked as an override. */
  overrides?: boolean;
  /** A getter or setter, which is used as a field. */
  isProperty?: boolean;
  /** The name by which its body knows its object. */
  receiver?: string;
  owner?: string;
  package?: string;
  outer?: Routine;
}

export interface TypeDefinition {
  name: string;
  line: number;
  block: number;
  kind: "class" | "interface" | "enum" | "alias";
  /** Not declared as an interface, but perhaps meant as one. */
  resemblesInterface?: boolean;
  /** What it extends, implements or embeds, as dotted names without type arguments. */
  bases: string[];
  /** The type that an alias stands for. */
  target?: string;
  /** A record or an annotation gives it methods that are not written out. */
  hasGeneratedMethods?: boolean;
  package?: string;
}

export interface Import {
  line: number;
  /** The module, and then the name taken from it. */
  path: string[];
  /** The name that it brings into scope, and what that stands for. */
  binding?: { name: string; path: string[] };
  /** It brings in every name of the module. */
  isStar?: boolean;
}

export interface Reference {
  /** `a.b().c` is a, b, c. It starts with "" when its head is no name. */
  path: string[];
  role: "call" | "type" | "name";
  line: number;
  site: Site;
}

export interface Mention {
  name: string;
  line: number;
}

export interface Outline {
  routines: Routine[];
  types: TypeDefinition[];
  variables: Variable[];
  /** The routines and the types again, by name. */
  routinesNamed: Map<string, Routine[]>;
  typesNamed: Map<string, TypeDefinition[]>;
  imports: Import[];
  references: Reference[];
  packages: Mention[];
  /** Names that are assigned to, though no variable in reach has them. */
  undeclared: Mention[];
  /** The lines of each of "for", "while", "if" and "switch". */
  statements: Map<string, number[]>;
  /** The lines of each data structure that has a syntax of its own, such as a list literal or a slice type. */
  structures: Map<string, number[]>;
  /** The lines of each keyword and name. */
  words: Map<string, number[]>;
  /** The variables again: those of the whole program, each type's, and those that the scope analysis finds in routines. */
  globals: Map<string, Variable>;
  members: Map<string, Map<string, Variable>>;
  locals: Map<Declared, Variable>;
}

/** The class that is put around members which were shown without theirs. It is not one of the program's. */
export const FRAGMENT = "__Fragment";
export const UNKNOWN: Value = { text: "", kind: "other" };

export function emptyOutline(): Outline {
  return {
    routines: [],
    types: [],
    variables: [],
    routinesNamed: new Map(),
    typesNamed: new Map(),
    imports: [],
    references: [],
    packages: [],
    undeclared: [],
    statements: new Map(),
    structures: new Map(),
    words: new Map(),
    globals: new Map(),
    members: new Map(),
    locals: new Map(),
  };
}

/** `a.b`, `a::b` and `a/b` are all a, b. */
export function segmentsOf(name: string): string[] {
  return name.split(/\.|::|\//).filter((segment) => segment !== "");
}
