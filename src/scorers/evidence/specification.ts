/** What a task's statement and starter code say, with no hidden test and no reference. */
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Type } from "../../values/type.js";
import type { Value } from "../../values/value.js";

export interface Signature {
  /** The function's, as the runners take it. */
  name: string;
  /** `role` stands for a name that a sample chose, wherever a name would steer the inputs. */
  parameters: { name: string; type: Type; role?: string }[];
  returns: Type;
  /** The task gives the function's name, and does not leave it to the samples. */
  isNamed?: boolean;
  /** The types are the task's, and not those that most samples declare. */
  isStated?: boolean;
  /** It shows a whole implementation, as a bug report does. */
  isShown?: boolean;
}

export interface CallExample {
  /** Converted to the signature's types, like `expected`. */
  args: Value[];
  /** Absent where the statement shows a call and no readable result. */
  expected?: Value;
}

export interface InputExample {
  input: string;
  output?: string;
}

export type Specification = {
  conventions: TestPlan["conventions"];
  /** What looks like an example, and could not be read. */
  unread?: string[];
} /** `hasUndefined`: the task is in JavaScript, and tells `undefined` from `null`. */ & (
  | { form: "calls"; signature: Signature; examples: CallExample[]; hasUndefined?: boolean }
  | { form: "stdin"; examples: InputExample[] }
  /** Nothing says how the code is to be driven, so it can only be compiled and loaded. */
  | { form: "none" }
);
