/** The common terms in which syntax trees are read. A node may be of several kinds, or of none. */
export type Kind =
  NameKind | DefinitionKind | StatementKind | ExpressionKind | LiteralKind | PartKind | HindranceKind;

type NameKind =
  /** Any word that is not a keyword. */
  | "name"
  /** A plain name in an expression. */
  | "identifier"
  /** A name that may stand for a variable. */
  | "variableName"
  /** The name of a member or of a keyword argument, where the grammar calls it an identifier. */
  | "memberName"
  | "typeName"
  /** A name with its namespace. */
  | "qualifiedName"
  | "macroName";

type DefinitionKind =
  /** Lambdas and methods too. */
  | "function"
  /** A function that is an expression, and need not declare its result. */
  | "lambda"
  /** A function that can be called above its definition. */
  | "hoistedFunction"
  | "class"
  /** It makes the definition in it generic. */
  | "template"
  | "import"
  /** An export or a decorator, with the definition that it applies to. */
  | "decoration"
  /** It must come before the imports. */
  | "preamble"
  | "shebang";

type StatementKind =
  | "statement"
  /** Its children are statements. */
  | "block"
  /** Braces or an indentation, and the statements in them. */
  | "body"
  /** The body of a constructor, where the grammar tells it apart. */
  | "constructorBody"
  | "classBody"
  | "expressionStatement"
  /** A statement that does nothing. */
  | "empty"
  | "declaration"
  /** A declaration whose names belong to the whole function, and not to their block. */
  | "functionWide"
  | "if"
  /** A further condition of an `if`, where the grammar does not nest them. */
  | "elseIf"
  | "else"
  | "loop"
  /** A loop with a start, a condition and a step. */
  | "countingLoop"
  /** It gives a variable each item of a sequence. */
  | "iteration"
  /** A `break` leaves it. */
  | "switch"
  /** A choice among patterns, which a `break` does not leave. */
  | "match"
  | "case"
  | "try"
  | "handler"
  /** A statement that can be jumped to. */
  | "labelled"
  | "return"
  | "break"
  | "continue"
  | "throw"
  | "goto";

type ExpressionKind =
  | "assignment"
  /** An assignment that needs its parentheses. */
  | "innerAssignment"
  /** As in `a++`. */
  | "update"
  | "unary"
  | "binary"
  | "ternary"
  /** Expressions of which only the last gives the value. */
  | "comma"
  | "call"
  | "construction"
  | "indexing"
  | "member"
  /** A method as a value, where that is not a member. */
  | "methodReference"
  | "comprehension"
  /** It states its own type, as a cast does. */
  | "typed"
  | "parentheses"
  /** Values or targets, with commas between them and no brackets around them. */
  | "list";

type LiteralKind =
  | "string"
  /** A string in which no character is special. */
  | "rawString"
  /** A string that may stand alone, as documentation or as a directive. */
  | "proseString"
  | "interpolation"
  | "character"
  | "number"
  | "boolean"
  /** A literal that stands for no value. */
  | "placeholder"
  | "listLiteral"
  | "mapLiteral"
  /** A literal that gives one value to each of several targets. */
  | "tuple"
  /** A key and its value. */
  | "pair"
  /** Any other value that is written out, and binds more tightly than all operators. */
  | "literal";

type PartKind =
  | "arguments"
  /** An argument that is not given by its position. */
  | "spread"
  /** The part of a loop or a branch that holds its condition or its sequence. */
  | "head"
  /** It gives a declared name its first value. */
  | "initializer"
  /** Several targets of one assignment. */
  | "pattern"
  | "caseLabel"
  | "sliceBound"
  /** A type or an annotation, whose literals are not values. */
  | "annotation"
  /** What a macro says, which is only text to the parser. */
  | "macroText"
  /** It does not change what a program computes, and nor does anything in it. */
  | "inert"
  /** It only arranges what is in it, so copies of a program may differ in it. */
  | "layout";

type HindranceKind =
  /** It does more than give a value, although it is no assignment and no call. */
  | "effect"
  /** It lets other code run before its function has ended. */
  | "concurrent"
  /** It cannot be moved or copied: a label, a static variable, a local type. */
  | "anchored"
  /** Only this very name can stand here. */
  | "fixedName";
