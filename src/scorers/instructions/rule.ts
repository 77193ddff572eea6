/** What an instruction asks, once its wording is gone. Names are exact, without quotes or backticks. */
import type { Offence, Search } from "../../languages/parts/house-rules.js";
import type { Breach } from "../../records/check.js";

export type NamingStyle = "camel" | "pascal" | "snake" | "upper";

export type Named =
  "variable" | "function" | "interface" | "class" | "constant" | "method" | "parameter" | "type" | "enum";

/** A proviso is an exception or a scope, in the rule's own words. */
export type Rule = PlainRule & { proviso?: string };

/** `wanted: false` is the ban of what `wanted: true` demands. The numbers are CodeIF's templates. */
type PlainRule =
  | ({ kind: "search"; linter?: string; language?: string; isRequired?: boolean } & Search)
  | { kind: "unread"; words: string } // a part of a line that only a judge can read
  | { kind: "language"; language: string } // 1
  | { kind: "max-line-length"; most: number } // 2
  | { kind: "globals"; wanted: boolean } // 3, 4
  | { kind: "max-parameters"; most: number } // 5
  | { kind: "max-functions"; most: number } // 6
  | { kind: "max-classes"; most: number } // 7
  | { kind: "keyword"; keyword: string; wanted: boolean } // 8, 9
  | { kind: "data-structure"; structure: string; wanted: boolean } // 10, 11
  | { kind: "statement"; statement: "for" | "while" | "if" | "switch"; wanted: boolean } // 12-19
  | { kind: "defines"; what: "variable" | "enum" | "function" | "interface" | "class"; name: string } // 20, 21, 29, 32, 34
  | { kind: "naming"; of: Named; style: NamingStyle } // 22, 30, 33, 35
  | { kind: "variable-type"; name: string; type: string } // 23
  | { kind: "variable-global"; name: string; wanted: boolean } // 24, 25
  | { kind: "variable-value"; name: string; value: string } // 26; the value as it was written, with its quotes
  | { kind: "variable-constant"; name: string; wanted: boolean } // 27, 28
  | { kind: "banned-functions"; names: string[] } // 31; functions, libraries or prose
  | { kind: "package"; name: string; classes?: string[]; functions?: string[] } // 36, 47, 48
  | { kind: "imports"; libraries: string[]; wanted: boolean } // 37, 39; a ban with no libraries bans every import
  | { kind: "library-function"; name: string; library: string } // 38
  | { kind: "instance"; name: string; class: string; arguments: string[] } // 40
  | {
      kind: "members";
      of: "interface" | "class";
      name: string;
      what: "methods" | "properties";
      members: string[];
    } // 41, 43, 44
  | { kind: "implements"; name: string; interface: string } // 42
  | { kind: "parameters"; name: string; parameters: string[] } // 45; an item may still carry its type
  | { kind: "returns"; name: string; type: string } // 46
  | { kind: "max-function-lines"; most: number } // 49
  | { kind: "max-lines"; most: number }; // 50

export interface Fault extends Offence {
  /** What tells it from others when a patch changes its line, such as a function's name. */
  key?: string;
}

export interface Decision {
  /** `null` when the tree cannot tell. */
  passed: boolean | null;
  reason: string;
  /** The line that decided it, counted from 1 in the answer as it was written. A decision by absence may have none. */
  line?: number;
  source?: string;
  /** Where single lines break a rule: all that do, and all that may. */
  offences?: Fault[];
  doubts?: Fault[];
  breaches?: Breach[];
}
