/**
 * How the branches that a program takes are counted. The counters are two functions: `_assize_enter(branch)`, and
 * `_assize_test(branch, condition)`, which gives its condition back and counts the next branch if it is false.
 */
import type { Node } from "../../syntax/grammar.js";
import type { Splice } from "../../syntax/splice.js";

export interface Coverage {
  /** Calls `_assize_test`. The two texts go around a condition. */
  aroundCondition(branch: number): [opening: string, closing: string];
  /** Calls `_assize_enter` first thing in a body, which may be one statement or the colon of a case. */
  atEntry(body: Node, branch: number, source: string): { opening: Splice; closing?: Splice };
  /** Whether a loop's body is counted each time that it is entered, in place of any condition of its own. */
  countsBody(loop: Node): boolean;
  counters: ReturningCounters | LoggingCounters;
}

/** The program gives `COUNTS_MARK`, a space and its counts in JSON, in place of its result. */
interface ReturningCounters {
  reportsBy: "result";
  /** Goes before the program. */
  head(branches: number): string;
  /** For a program that reads standard input: makes it print its counts when it ends. */
  onExit: string;
  /** Goes after the program: `COUNTING_FUNCTION`, which calls the method of `owner`, or else the function. */
  caller(name: string, owner: string): string;
}

/**
 * For a language in which no function can stand in for an entry point of any signature. Each test gets its own process,
 * which writes `LOG_MARK`, a space and a branch to standard error whenever that branch's count reaches a power of two.
 */
interface LoggingCounters {
  reportsBy: "stderr";
  addTo(source: string, branches: number): string;
}

export const COUNTS_MARK = "ASSIZE-BRANCHES";
export const LOG_MARK = "@assize";
export const COUNTING_FUNCTION = "_assize_count";
/** A call is cut off here, since counting is several times slower than running. */
export const MOST_STEPS = 200_000;
