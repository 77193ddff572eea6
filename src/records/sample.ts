import { sha256 } from "../base/text.js";

export interface Instruction {
  text: string;
  /** Positions of the instructions that this one presupposes. */
  depends_on?: number[];
  /** What it concerns, such as CodeIF's "variable". Summaries group by it. */
  type?: string;
}

export interface Repository {
  /** The absolute path of its folder. */
  checkout: string;
  /** Without one, the folder's files as they are. */
  commit?: string;
  /** One shell line, run at its root. */
  testCommand?: string;
}

/** The fields of an input row, under their own names whatever the file called them. */
export interface Fields {
  id?: string;
  task_id?: string;
  model?: string;
  language?: string;
  problem?: string;
  /** Starter code that `completion` continues. */
  prompt?: string;
  code?: string;
  completion?: string;
  /** A unified diff. */
  patch?: string;
  /** Several files, by path. */
  files?: Record<string, string>;
  reference?: string[];
  /** The `tests` column as it was read; without one, a data set's columns of tests, by name. */
  tests?: unknown;
  /** The exact text of a `tests` column that holds values. */
  exactTests?: string;
  instructions?: Instruction[];
  /** Paths, or data URLs. */
  images?: string[];
  /** For queries: a script, or a path, as it was read. It also stays among the other columns. */
  database?: unknown;
  /** The file that such a path is relative to. Absent if the row may name no file. */
  databaseNamedIn?: string;
  /** Its code or its path, as it was read; `findChecker` says what it is. It also stays among the other columns. */
  checker?: unknown;
  /** The file that such a path is relative to. Absent if the row may name no file. */
  checkerNamedIn?: string;
  /** The absolute path of the environment that it runs in. It also stays among the other columns, as it was read. */
  environment?: string;
  /** What a patch applies to. Its columns also stay among the others, as they were read. */
  repository?: Repository;
  /** The task that this one is a variant of. */
  variant_of?: string;
  /** The true grade. It is copied to the results and never shown to a judge. */
  label?: unknown;
  /** Every other column. */
  columns: Record<string, unknown>;
}

/** One piece of model-written code, joined to its task, as a scorer sees it. */
export interface Sample extends Fields {
  id: string;
  task_id: string;
  model: string;
  /** The text to grade: the program (taken out of a chat reply, or joined to `prompt`), the diff or the files. */
  code: string;
  /** What the model wrote, untouched. */
  raw: string;
  /** How `language` is known: from the user or the task, from a fence's tag or a file's name, or from the code alone. */
  languageSource?: "stated" | "tagged" | "guessed";
}

/** A sample has at least one of these; the first that it has is graded. */
export const ANSWER_FIELDS = ["code", "patch", "completion", "files"] as const;

/** All that the task says: its problem, and its starter code if that is another text. */
export function statementOf({ problem, prompt }: Pick<Fields, "problem" | "prompt">): string {
  return [...new Set([problem, prompt])].filter(Boolean).join("\n\n");
}

/** Rows with one statement are one task, even when nobody gave it an id. */
export function taskIdOf(statement: string): string {
  return `task-${sha256(statement.replace(/\s+/g, " ").trim()).slice(0, 12)}`;
}

/** Whether an id was made from its statement, and so tells a reader nothing. */
export function isMadeUpTaskId(id: string): boolean {
  return /^task-[0-9a-f]{12}$/.test(id);
}
