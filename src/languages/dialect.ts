import type { ParsedLanguage } from "../syntax/tree.js";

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
