/** Which differences between two values do not count. Without `isNear` it is plain data, which a job can carry. */
export interface Policy {
  /** As in Python, where `True == 1`. */
  booleansAreNumbers: boolean;
  /** For JSON and for languages that cannot tell: a tuple is a list, and the key `1` is the key `"1"`. */
  isLoose: boolean;
  /** For a language with one type for both: a map whose keys count up from 0 is a list. */
  listsAreMaps?: boolean;
  /** The items of the outermost list may come in any order. */
  isUnordered?: boolean;
  /** Asked of two unequal numbers, of which at least one is a float. */
  isNear?(actual: bigint | number, expected: bigint | number): boolean;
}

export const STRICT: Policy = { booleansAreNumbers: true, isLoose: false };
export const LOOSE: Policy = { booleansAreNumbers: false, isLoose: true };
