/**
 * The same few programs in every language, for contract.test.ts. A language gives those that its parts and forms need,
 * as `programs` in NAME/programs.ts. `mode` picks the behaviour, so that one build serves many checks.
 */
export interface Programs {
  /**
   * For argument lists and test code: the function `act(mode, numbers)`. Mode 0 doubles each number, 1 returns them as they
   * are, 2 raises "boom", 3 exits with 0, 4 spins, and 5 prints 250,000 characters, changes its input and answers rightly.
   * The first line with the word `act` is its signature. Without argument lists, it may take whatever `tests` gives it.
   */
  act?: string;
  /** For test code: checks that `act` doubles in this mode. */
  tests?(mode: number): string;
  /** For argument lists: `echo(text, ratio, big)` returns three texts: text + "!", ratio * 2 with one decimal, and big + 1. */
  echo?: string;
  /** For argument lists: the only function returns a / b, which is NaN for two zeros. */
  ratio?: string;
  /** For standard input: reads `mode n`. Mode 0 prints 2n, 1 another number, 2 prints 2n and exits with 7, 3 nothing, 4 spins. */
  script?: string;
  /** For standard input: prints 42, with the help of another file. */
  twoFiles?: { code: string; files: Record<string, string> };
  /** An `act` that does not compile. */
  broken?: string;
  /** For `syntax`: its hardest comments and strings. The word HIDDEN stands only inside them, and SHOWN only outside. */
  masked?: string;
}
