/** All that is particular to one language. Work that needs a missing part is unscored, with `unsupported_language`. */
import type { Grammar } from "../syntax/grammar.js";
import type { Syntax } from "../syntax/syntax.js";
import type { CheckRules } from "./parts/checks.js";
import type { Coverage } from "./parts/coverage.js";
import type { EditRules } from "./parts/edits.js";
import type { LinterEntry } from "./parts/house-rules.js";
import type { LineMarks } from "./parts/line-marks.js";
import type { ProjectSetUp } from "./parts/project-tools.js";
import type { TestRules } from "./parts/projects.js";
import type { Queries } from "./parts/queries.js";
import type { ReplyRules } from "./parts/replies.js";
import type { Toolchain } from "./parts/runner.js";
import type { ScenarioRules } from "./parts/scenarios.js";
import type { SignatureRules } from "./parts/signatures.js";
import type { SourceRules } from "./parts/sources.js";
import type { ValueRules } from "./parts/values.js";

export interface Language {
  /** As it stands in a sample's `language`. */
  name: string;
  /** As people write it, such as "C++". */
  title: string;
  /** Its other names, fence tags and file extensions, in lower case. */
  aliases: string[];
  /** Of its source files, without the dot. */
  extension: string;
  /** What prompts call it, if not by its name. Stored replies are found by their prompts, so this must not change. */
  nameInPrompts?: string;
  /** Its blocks in a reply are usually commands to type, and not the program. */
  isShell?: boolean;
  /** Its blocks often stand beside a program in another language, and may or may not count as programming. */
  isAuxiliary?: boolean;
  /** For a user's own language: a hash of its commands. A queue's worker must have been given the same. */
  definitionHash?: string;
  signs?: Signs;
  /** Its comments, strings and blocks, for reading broken text without a parser. */
  syntax?: Syntax;
  /** What is usage, and how a reply's pieces and files join. */
  replies?: ReplyRules;
  /** With `values`: how it writes a function's head, types and values, for examples and new inputs. */
  signatures?: SignatureRules;
  values?: ValueRules;
  linter?: LinterEntry;
  // The large parts are loaded when they are first needed.
  runner?(): Promise<Toolchain>;
  /** What a repository's commands need in a view. */
  projectSetUp?(): Promise<ProjectSetUp>;
  /** Which of its parser's nodes are loops, calls and scopes. All that reads a tree needs it. */
  grammar?(): Promise<Grammar>;
  /** With `coverage`: how code is written and branches are counted, for `probe`, `synthesize` and `reduce`. */
  edits?(): Promise<EditRules>;
  /** For `instructions`. */
  checks?(): Promise<CheckRules>;
  coverage?(): Promise<Coverage>;
  /** For the lines that no test runs, in `check`. */
  lineMarks?(): Promise<LineMarks>;
  /** For a language that runs on a database. */
  queries?(): Promise<Queries>;
  /** For `evidence` on classes and effects, and for a judge's checks. */
  scenarios?(): Promise<ScenarioRules>;
  /** For `tests` on patches. */
  projectTests?(): Promise<TestRules>;
  /** For `evidence` on patches. */
  projectSources?(): Promise<SourceRules>;
}

/** How code in it looks, once its comments are gone and its strings are empty. No sign may occur in prose. */
interface Signs {
  /** Its neighbours do not have these. */
  telling: RegExp[];
  usual?: RegExp[];
  /** Of two languages with as many signs, the one with the lower rank wins. */
  rank?: number;
  /** For a superset of another language: that one's name. Its code is this language if it shows any telling sign. */
  extends?: string;
}
