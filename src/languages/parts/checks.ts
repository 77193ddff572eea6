/** What the checks of `instructions` must know of a language, beyond its `Grammar`. docs/instructions.md gives the readings. */
import type { Import, Reference, Routine, Value, Variable } from "../../syntax/outline/outline.js";
import type { OutlineReader, Statement } from "../../syntax/outline/reader.js";
import type { SyntaxTree } from "../../syntax/tree.js";
import type { WrittenType } from "../../values/type.js";
import type { Subject, Topic } from "./house-rules.js";

export interface CheckRules {
  outline: OutlineReader;
  fragments: FragmentRules;
  wording: Wording;
  variables: VariableRules;
  definitions: DefinitionRules;
  types: TypeRules;
  libraries: LibraryRules;
}

/** How to parse a block that is a fragment, or was cut off. Every rewrite keeps the lines in place. */
export interface FragmentRules {
  /** Rewrites what the grammar would misread without an error. */
  prepare?(text: string): string;
  /** Rewrites of code that the grammar refuses, in the order in which to try them. */
  mend(text: string): string[];
  /** The complete statements of a text, with the blocks that are still open closed. */
  close(text: string): string;
  /** The offset of an error that the grammar lets pass. */
  findError?(tree: SyntaxTree): number | undefined;
  /** Valid code may have brackets and quotes that do not match in its shape, as markup does. */
  mayLookBroken?: boolean;
  /** What to put around a user's pattern, where code at the top of a file would be read as something else. */
  patternPlaces?: [before: string, after: string][];
}

export interface Wording {
  /** What teams' rules speak of. The first that fits wins. */
  topics?: Topic[];
  /** Names that can hardly be anything but a library's. */
  libraries?: RegExp;
  /** Names that are a library's when they stand in backticks. */
  modules?: ReadonlySet<string>;
  /** Names that are a built-in function's when they stand in backticks, though a method may have them too. */
  functions?: RegExp;
  subjects?: Subject[];
  /** Where a rule may say that it holds, as in "in loops". The words are a regular expression. */
  places?: [words: string, selector: string][];
  /** Words that mean exactly one rule in this language only, and the common words for it. */
  rewordings?: [pattern: RegExp, replacement: string][];
  /** The keyword without which the language cannot have a thing. */
  keywords?: Partial<
    Record<Statement | "function" | "class" | "interface" | "enum" | "import" | "package", string>
  >;
  /** By the keyword of other languages, the annotation that does its job here. */
  annotations?: Map<string, string>;
}

interface VariableRules {
  /** Nothing enforces constants, so a name in capitals that is bound once is one. */
  hasConstantsByCustom?: boolean;
  /** Whether what is declared constant is a constant to a naming rule, although its name is not in capitals. */
  isTrueConstant?(variable: Variable): boolean;
  /** Whether it is by custom named as a type is, as a schema or an alias is. */
  standsForType?(variable: Variable): boolean;
  /** An assignment to a name that nothing declares may make a global. */
  hasImplicitGlobals?: boolean;
  /** The value of a variable that is declared without one. */
  findDefault?(variable: Variable): Value | undefined;
  /** To declare a variable of a class is to build an object. */
  buildsOnDeclaration?: boolean;
  /** The same elements in other brackets are a value of another type. */
  bracketsTellType?: boolean;
}

interface DefinitionRules {
  /** Names that the language or its standard library chooses, so that no naming rule binds them. */
  imposedMethods: RegExp;
  imposedFunctions?: RegExp;
  /** A parameter's name stands before its type, with no colon between them. */
  putsNameFirst?: boolean;
  /** An interface is written as a class. */
  interfacesAreClasses?: boolean;
  /** A type that is defined by another can have methods. */
  aliasesHaveMethods?: boolean;
  /** A construction gives the values of fields, and calls no constructor. */
  constructionsFillFields?: boolean;
  /** An alias or a value may serve as an enumeration. What `maker` gives is one for certain. */
  enumsByCustom?: { maker?: string };
  /** Bases from the standard library that bring no members worth asking for. */
  bareBases?: RegExp;
  /** A base that the answer does not define must be imported. */
  basesNeedImports?: boolean;
  /** An interface with this base is implemented by having methods of the same names. */
  structuralBase?: string;
  /** Where no class names its interfaces: it implements those whose methods it has. */
  implicitInterfaces?: {
    /** The same for two methods that can stand for each other. */
    describe(method: Routine): string;
    /** The standard library's, which a rule may name without their package. */
    standard: RegExp;
  };
  /** What the language calls a package, if not that. */
  packageNoun?: string;
  /** Why code need not show its package, where that is so. */
  packageDoubt?: string;
}

/** The kinds of data that rules speak of. */
export type ContainerWord =
  | "list"
  | "array"
  | "map"
  | "set"
  | "tuple"
  | "pair"
  | "stack"
  | "queue"
  | "deque"
  | "heap"
  | "collections"
  | "bitset"
  | "struct"
  | "interface"
  | "channel"
  | "object";
export type ScalarWord = "string" | "int" | "float" | "number" | "bool" | "char" | "void";

export interface TypeRules {
  read(written: string): WrittenType;
  /** For each kind of data, the types that are of it, and after "~" those that are near. `*` is any start. */
  kinds: Partial<Record<ContainerWord | ScalarWord, string>>;
  /** The language's own name for one type means that type, and not all of its kind. Written as `kinds` are. */
  exact?: Record<string, string>;
  /** What a function returns that gives no value. */
  nothing: string;
  /** By name, the types that well-known functions give. A method's name starts with a dot. */
  results?: Map<string, string>;
  /** Functions that give or change a list, with no list in sight. */
  listFunctions?: RegExp;
  /** Whether a call of this name builds an object of a library's type. */
  isConstructor?(path: string[]): boolean;
  /** Types are only annotations, and a variable may hold values of several. */
  isDynamic?: boolean;
  /** It is usual to declare a variable by a general type, such as a List, and to give it a particular one. */
  declaresGenerally?: boolean;
  /** A pointer is used as what it points to is. */
  pointersAreTransparent?: boolean;
  /** Library types that point to their first part. */
  smartPointers?: RegExp;
  /** A function tells of its failure by further results: the type of an error, and the types of all such. */
  failure?: { error: string; signals: RegExp };
  /** Whether a type that is defined as this one is another type, and no mere name for it. */
  makesNewType?(target: string): boolean;
}

export interface Origin {
  /** "own" is the answer's, and "unknown" a method of a value whose type does not show. */
  kind: "library" | "own" | "unknown" | "free";
  /** Its full names. One may start with the header that declares it. */
  paths: string[][];
  /** Those that star imports make possible. */
  possible: string[][];
}

export type Use = Reference & Origin;

/** Why a check stays open. */
export interface Doubt {
  reason: string;
  line?: number;
}

export interface LibraryRules {
  /** A library's name as a rule gives it, in the terms of imports. */
  readName(name: string): string[];
  /** One spelling for a part of a name that has several. */
  respell?(part: string): string;
  /** People name a library by a later part of its full name too, as with Gson or `mysql.h`. */
  isNamedByAnyPart?: boolean;
  /** Whether this is a standard library's first name. Such a name means another library when it stands later. */
  isStandard?(root: string): boolean;
  /** The namespace of the whole standard library, whose parts are imported without it. */
  standardNamespace?: { name: string; separator: string; nickname: string };
  /** For code with these imports: the full names of a standard name that no import names, if it is one. */
  traceStandard?(imports: Import[]): (path: string[], role: Reference["role"]) => string[][] | undefined;
  /** Whether code can use this library without ever writing its name. */
  isImplicit?(library: string[]): boolean;
  /** Functions that need no import, and the object that holds them. A method of the same name is not what a ban means. */
  builtIns?: { names: RegExp; holder: string };
  /** Objects whose members are the global names. */
  globalObjects?: RegExp;
  /** A library can be used by its full name, without an import. */
  fullNamesNeedNoImport?: boolean;
  /** Whether a name that is not traced to a library may be that library's all the same. */
  mayBeUntraced?(use: Use): boolean;
  /** An import does not show which names it brings. */
  importsHideNames?: boolean;
  /** What the import of a library does for those below it. By default, the import of one below counts for both. */
  nesting?: "separate" | "reachable";
  /** A method may call another without naming its object. */
  callsMethodsBare?: boolean;
  /** The names in a use, outside a type's place, that may be those of a type or a module. */
  listTypeNames(use: Use): string[];
  /** Why a library may count as imported, or as used, although nothing names it. */
  doubtImported?(name: string, imports: Import[]): Doubt | undefined;
  doubtUsed?(name: string, imports: Import[]): Doubt | undefined;
  /** Why its imports may not be what a ban of all imports means. */
  importDoubt?: string;
}
