import * as shapes from "../syntax/shape.js";
import type { Syntax } from "../syntax/syntax.js";
import * as trees from "../syntax/tree.js";
import { languageNamed } from "./list.js";

/** The languages whose programs can be taken apart. TypeScript is read by JavaScript's rules, and C by those of C++. */
export type Dialect = "python" | "javascript" | "java" | "cpp" | "go";

const DIALECTS = new Map<string | undefined, Dialect>([
  ["python", "python"],
  ["javascript", "javascript"],
  ["typescript", "javascript"],
  ["java", "java"],
  ["cpp", "cpp"],
  ["c", "cpp"],
  ["go", "go"],
]);

export function dialectOf(language: ParsedLanguage): Dialect;
export function dialectOf(language: string | undefined): Dialect | undefined;
export function dialectOf(language: string | undefined): Dialect | undefined {
  return DIALECTS.get(language);
}

/** Whether a program starts at `main`, and not at its first line. */
export function startsAtMain(dialect: Dialect): boolean {
  return dialect !== "python" && dialect !== "javascript";
}

export const PARSED_LANGUAGES = ["python", "javascript", "typescript", "java", "c", "cpp", "go"] as const;
export type ParsedLanguage = (typeof PARSED_LANGUAGES)[number];

const syntaxOf = (name: ParsedLanguage): Syntax => languageNamed(name)?.syntax as Syntax;

export const hasGrammar = (language: string | undefined): language is ParsedLanguage =>
  DIALECTS.has(language);
export const parserFor = (language: ParsedLanguage): Promise<trees.Parse> =>
  trees.parserFor(syntaxOf(language).parser as string);
export const keywordsOf = (language: ParsedLanguage): Set<string> => new Set(syntaxOf(language).keywords);
export const shapeOf = (text: string, dialect: Dialect): string => shapes.shapeOf(text, syntaxOf(dialect));
export const sourceOf = (text: string, dialect: Dialect): shapes.Source =>
  shapes.sourceOf(text, syntaxOf(dialect));
export const awaitedCloser = (text: string, dialect: Dialect): string | undefined =>
  shapes.awaitedCloser(text, syntaxOf(dialect));
