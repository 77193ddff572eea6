/** What the edits of `probe`, `synthesize` and `reduce` must know of a language, beyond its `Grammar`. */

import type { Call, Operation } from "../../syntax/expressions.js";
import type { FunctionInfo } from "../../syntax/functions.js";
import type { Node, ParsedProgram } from "../../syntax/grammar.js";
import type { ReadProgram, Span } from "../../syntax/program.js";
import type { Variable } from "../../syntax/scopes.js";
import type { Splice } from "../../syntax/splice.js";
import type { Type } from "../../values/type.js";

export interface EditRules {
  writing: Writing;
  types: TypeRules;
  library: LibraryRules;
  /** Absent where a variable is declared by assigning it. */
  declarations?: DeclarationRules;
  globals: GlobalRules;
  flow: FlowRules;
  comments?: CommentRules;
  /** The sites at which an edit would break a program in this language. */
  holdsBack?: Vetoes;
  /** Every function and global is a member of a class. Methods are named apart from variables. */
  hasOnlyMembers?: boolean;
  /** A method may call another without naming its object. */
  callsMethodsBare?: boolean;
  /** Whether a local's name matters to something other than its uses, such as `eval` or a caller's keywords. */
  isNameObserved?(program: ParsedProgram, variable: Variable): boolean;
  /** What to write in place of a use, where that is not just the new name. */
  writeRenamed?(use: Node, name: string): string;
  /** The globals that may be renamed, since the program is run and not imported. */
  findScriptVariables?(program: ParsedProgram): Variable[];
  /** The loops that visit their items in a random order. */
  findUnorderedLoops?(program: ParsedProgram): Node[];
  /** Findings on quality that only this language has. */
  lint?(program: ParsedProgram): [place: Span, message: string][];
  /** Removes what an edit has left and the compiler would refuse. Undefined where that cannot be done cleanly. */
  tidy?(parent: ParsedProgram, edited: ParsedProgram, read: ReadProgram): ParsedProgram | undefined;
}

/** The kinds of `Type` that edits tell apart. */
export type TypeKind = Extract<
  Type["kind"],
  "integer" | "float" | "character" | "text" | "boolean" | "list" | "map"
>;

/** A program, with the types that can be read off it. Types are as the language writes them. */
export interface Typed {
  program: ParsedProgram;
  typeOf(expression: Node): string | undefined;
  typeOfVariable(variable: Variable): string | undefined;
  typeOfItems(type: string | undefined): string | undefined;
  kindOfType(type: string | undefined): TypeKind | undefined;
  kindOf(expression: Node): TypeKind | undefined;
  /** The emptiest value of a type, where one can be written. */
  zeroOf(type: string | undefined): string | undefined;
  isPure(expression: Node): boolean;
}

/** Indents lines by one level, as the program does. */
type Indent = (lines: string[]) => string[];

export interface Writing {
  /** What ends a simple statement. */
  end: string;
  true: string;
  false: string;
  not: string;
  /** What any function may return. Absent where a result must have its declared type. */
  nothing?: string;
  /** For a program that shows none. */
  indent: string;
  nameStyle: "snake_case" | "camelCase";
  /** The tests of equality and membership, each with its opposite. */
  equalities: [string, string][];
  /** Division of whole numbers, where it is not `/`. */
  wholeDivision?: string;
  /** What stands in a block that may not be empty. */
  emptyStatement?: string;
  /** The head of a loop that never ends. */
  forever: string;
  /** `head` and its body, which is already indented. */
  block(head: string, body: string[]): string[];
  /** As in `if (a)` or `if a`. */
  head(keyword: string, condition: string): string;
  withElse(branch: string[], otherwise: string[]): string[];
  /** Runs the arm whose position the variable holds. */
  dispatch(variable: string, arms: string[][], indent: Indent): string[];
  /** Declares a whole number that is 0. */
  counter(name: string): string;
  /** For a compiler that refuses an unused variable: a statement that uses it and does nothing. */
  discard?(name: string): string;
  /** A declaration of a variable for a function's result, as far as its value. */
  resultVariable(name: string, types: { result?: string; value?: string }): string | undefined;
  /** The head of a private function from whole numbers to a whole number. */
  signature(name: string, parameters: string[]): string;
  /** Lines that each import something which the program has no use for. */
  idleImports(program: ParsedProgram, isFresh: (name: string) => boolean): string[];
  /** A test of a parameter that cannot fail, whatever is passed. By default, numbers and truth values have one. */
  harmlessTest(name: string, type: string | undefined, kind: TypeKind | undefined): string | undefined;
  /** Whether the two arms of an `if` can change places as they are written. */
  canSwapArms(first: Node, second: Node, program: ParsedProgram): boolean;
  /** Where a task's contract gets a function of its own, and does not go into the reference's: that function. */
  contractFunction?(name: string, parameters: string, statements: string): string;
}

/** What the shared rules would answer. */
type Usual = () => string | undefined;

export interface TypeRules {
  /** Types are declared and checked. Otherwise they are guessed from annotations and first values. */
  isStatic: boolean;
  /** The types of literals. */
  names: Partial<Record<TypeKind, string>>;
  /** The type of one item of a text, where that is not a text. */
  textItem?: string;
  /** Matches a type that can be indexed. Its first group that matches is the type of the items. */
  indexable: RegExp;
  /** What stands in place of a type that the compiler is to work out. */
  inferred?: string;
  /** Integer types that win over the usual one in arithmetic. */
  wider?: RegExp;
  /** A variable that is declared without a value has the emptiest one. */
  startsEmpty?: boolean;
  /** For types other than texts and truth values. By default a number has 0, and anything else has none. */
  emptyValue(type: string, kind: TypeKind | undefined): string | undefined;
  ofExpression?(node: Node, typed: Typed, usual: Usual): string | undefined;
  ofVariable?(variable: Variable, typed: Typed, usual: Usual): string | undefined;
  ofResult?(definition: Node, usual: Usual): string | undefined;
  isReadOnly?(variable: Variable): boolean;
}

/** The standard library, as words. A function is known by its last name. */
interface LibraryRules {
  /** Functions that change nothing. */
  pure: Set<string>;
  isPure?(call: Call): boolean;
  /** By type, the functions that return it. A name may have its namespace, as in `strings.Join`. */
  results: Record<string, Set<string>>;
  /** Pairs such as "min/max". */
  opposites: string;
  /** Functions whose arguments may come in any order, or where another order is no plausible slip. */
  unswapped: Set<string>;
  /** What stands before the dot in a call that is not a method's. */
  namespaces: Set<string>;
  /** As in `abs(x)`, `x.trim()` and `sort(x);`. */
  normalising: { onArgument: Set<string>; onReceiver?: Set<string>; inPlace: Set<string> };
  /** By function, the positions of the arguments that are bounds. */
  bounds?: Map<string, number[]>;
  /** Methods that add to a container. */
  growing?: Set<string>;
  /** Matches an expression that makes an empty text or container. */
  empty: RegExp;
  /** Named numbers, with their literals. */
  constants: Map<string, string>;
}

interface DeclarationRules {
  /** Whether the words of a declaration, up to the name, make it a constant. */
  constant: RegExp;
  /** Declares this variable on its own under `name`. Undefined where its type is unknown or has no empty value. */
  writeAlone(variable: Variable, name: string, typed: Typed): string | undefined;
  /** What to assign in place of its declaration. `write` gives a part of the program as it is after the edit. */
  writeValue(variable: Variable, typed: Typed, write: (node: Node) => string): string | undefined;
  /** A change that makes an assignment of the whole statement, where one will do. */
  asAssignment?(statement: Node): Splice | undefined;
  /** The compiler refuses to read a variable that may not have been assigned. */
  mustBeAssigned?: boolean;
}

interface GlobalRules {
  /** `alone` is the variable's declaration as a local, if the language has declarations. */
  declare(name: string, alone: string): string;
  /** The statement that lets a function assign these globals. */
  announce?(names: string[]): string;
  blankLinesAfter: number;
  /** Whether a local of this function must stay one. */
  mustStayLocal?(variable: Variable, owner: FunctionInfo): boolean;
}

interface FlowRules {
  /** The conditions that are known to make a loop endless. */
  alwaysTrue?: RegExp;
  /** A statement that never ends, although it is no jump. */
  neverEnds?: RegExp;
  /** Each case of a `switch` leaves it, and does not run on into the next. */
  casesBreak?: boolean;
  refusesUnreachable?: boolean;
}

interface CommentRules {
  /** Whether a compiler or an interpreter obeys this comment. */
  isDirective?(text: string, start: number, program: ParsedProgram): boolean;
  /** What serves as a comment, and is none to the grammar. */
  findOthers?(program: ParsedProgram): Span[];
  /** A line break inside a comment can end a statement. */
  breaksEndStatements?: boolean;
}

type Veto<Site> = (site: Site, typed: Typed) => boolean;

/** By edit or kind of mutant. `moving` and `hoisting` are steps that several edits take. */
export interface Vetoes {
  "expand-compound-assignment"?: Veto<Operation>;
  "arithmetic-operator"?: Veto<Operation>;
  "bit-operator"?: Veto<Operation>;
  update?: Veto<Operation>;
  "inline-constant"?: Veto<{ use: Node; value: Node; isConstant: boolean }>;
  number?: Veto<{ literal: Node; text: string }>;
  /** A `return` statement. */
  "name-returned-value"?: Veto<Node>;
  /** These three get a condition. */
  "repeat-condition"?: Veto<Node>;
  "negate-condition"?: Veto<Node>;
  "forced-condition"?: Veto<Node>;
  /** Moving or copying a function's body. */
  moving?: Veto<FunctionInfo>;
  /** Declaring a variable apart from its first value, within its function. */
  hoisting?: Veto<Variable>;
}

export function isNumeric(kind: TypeKind | undefined): boolean {
  return kind === "integer" || kind === "float" || kind === "character";
}
