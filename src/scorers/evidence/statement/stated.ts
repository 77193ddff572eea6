/** An example as it was written, before it meets the signature. */
import type { Value } from "../../../values/value.js";
import type { Argument } from "./read-value.js";

/** More places than this are not looked at, for each way of writing an example. */
export const MOST_PLACES = 300;

export interface Stated {
  /** Where it stands in the statement. */
  at: number;
  /** Of a call: just after its closing bracket. */
  end?: number;
  args: Argument[];
  /** Other ways to read the arguments, which count only where the parameters are texts. */
  bareArgs?: Argument[];
  result?: Result;
}

export interface Result {
  value?: Value;
  /** The reading in which unquoted words are texts. */
  bare?: Value;
  /** It stood alone in round brackets, so it may be a tuple that lost its comma. */
  isBracketed?: boolean;
  /** The result is only said to be true or false in a condition. */
  isTruth?: boolean;
  /** A doctest shows no output. */
  isBlank?: boolean;
  /** It is compared as a set. */
  isUnordered?: boolean;
  /** It is compared with this relative or absolute tolerance. */
  tolerance?: number;
}
