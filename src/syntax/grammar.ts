/**
 * What a language says of its tree-sitter grammar. A node's role is its parent's type and its own field, such as
 * "assignment.left". Fields are taken to have their usual names: body, name, type, value, left, right, condition,
 * consequence, alternative, function, arguments.
 */
import type { Kind } from "./kinds.js";
import type { Library } from "./library.js";
import type { SyntaxNode, SyntaxTree } from "./tree.js";

/** A node as a `Grammar` sees it. */
export interface Node extends SyntaxNode {
  parent?: Node;
  text: string;
  kinds: ReadonlySet<Kind>;
  children: Node[];
}

export interface ParsedProgram extends SyntaxTree {
  grammar: Grammar;
  root: Node;
  /** In source order, each before its children. */
  nodes: Node[];
}

export interface Grammar {
  /**
   * The nodes of each kind, as words. A word is a type, a role, or a keyword or sign in single quotes. `*` stands for any
   * letters, and a word after `!` is left out.
   */
  kinds: Partial<Record<Kind, string>>;
  /** Called on each node, to name the fields of children that the grammar leaves without. */
  nameFields?(node: Node): void;
  scopes: ScopeRules;
  /** By type of node, the fields that hold what is written and its value. Without a target, every child is written. */
  writes: Record<string, { target?: string; value?: string }>;
  /** A function gives the value of its last statement, without a `return`. */
  returnsLastValue?: boolean;
  /** What a method calls its own object. Absent where each method chooses a name. */
  selfNames?: string[];
  /** A function's name, where no `name` field holds it. */
  findDeclaredName?(definition: Node): Node | undefined;
  readImports(node: Node): Import[];
  /** The condition under which a file's code runs only if the file is the program, and is not imported. */
  scriptGuard?: RegExp;
  /** A program is taken to run the function of this name, even if nothing in it calls that. */
  main?: string;
  library: Library;
  /** These two are for a language that has neither a compiler nor a `Checker` to tell. */
  findSyntaxError?(program: ParsedProgram): Promise<string | undefined>;
  findUndefinedNames?(program: ParsedProgram): Node[];
  /** True only if the `Checker`, which is slow to load, would find no undefined name. */
  definesAllNames?(program: ParsedProgram): boolean;
}

export interface Import {
  module: string;
  /** The names that it brings. There are none where that cannot be told. */
  names: Node[];
}

/** "fixed" is for functions, classes, imports and fields. */
type VariableKind = "parameter" | "local" | "fixed";

export interface Binding {
  /** The node that declares the name. */
  binder: Node;
  kind: VariableKind;
}

interface ScopeRules {
  /** The types of the nodes that open a scope, besides functions and the file. */
  openers: Set<string>;
  /** The roles in which a name is declared. */
  binders: Record<VariableKind, Set<string>>;
  /** The roles through which a declaration reaches the names in a pattern. */
  patterns: Set<string>;
  /** A local's name means it in all of its scope, and not only after its declaration. */
  isVisibleThroughout?: boolean;
  /** The types of the statements that give their names to the file's scope, or to a function further out. */
  outward?: Record<string, "file" | "function">;
  /** False for a node of the kind `variableName` that is something else in its place. */
  isVariable?(name: Node): boolean;
  /** False where a binder's role is only a look-alike. `target` is the name, or the pattern that it is in. */
  declares?(binder: Node, target: Node): boolean;
  /** Whether a declaration passes over this scope, and goes to the one around it. */
  skips?(binding: Binding, scope: Node): boolean;
  /** Whether a node that stands in this scope cannot see its names. `inner` are the scopes between the two. */
  isHiddenFrom?(program: ParsedProgram, scope: Node, node: Node, inner: Node[]): boolean;
}
