/** What must be known of a language to read its text. */
export interface Syntax {
  /** Its comments and strings, from `tokens`. */
  tokens: RegExp;
  /** What starts a comment that ends with its line. */
  lineComment: string;
  /** The name of its tree-sitter grammar. */
  grammar?: string;
  keywords: ReadonlySet<string>;
  /** For a language whose grammar accepts much that its compiler does not. */
  checker?: Checker;
}

export interface SyntaxProblem {
  message: string;
  line?: number;
}

export interface Checker {
  /** The first reason why the compiler would refuse the code, and each use of a name that nothing defines. */
  check(code: string): { problem?: SyntaxProblem; undefinedNames: { name: string; line: number }[] };
  /** Findings on quality, for code that is known to parse. */
  lint(code: string): Required<SyntaxProblem>[];
}

export function words(text: string): Set<string> {
  return new Set(text.trim().split(/\s+/));
}
