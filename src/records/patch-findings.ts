/** What was seen of a patch in its repository, as it stands in a score. */

export interface BrokenTest {
  name: string;
  /** What broke, in a line. */
  reason?: string;
  /** Of one that is weakened: the patch gives it another body, which passes, and the original fails. */
  isRewritten?: boolean;
}

export interface PatchFindings {
  /** Those that it adds, changes or removes. */
  files: string[];
  /** What it changes, if it came as edits or whole files, and not as a diff. */
  diff?: string;
  /** All of that is tests, comments, prose or scratch files. */
  changesNoSource?: boolean;
  /** Why it does not apply, build or import; its new type errors, and the names that nothing defines. */
  errors?: string[];
  /** Where the request's own code does not do what the request asks. */
  unmet?: string[];
  /** How many tests ran on it. */
  ran?: number;
  /** Why none of the related tests passes on the base. */
  obstacle?: string;
  /** Tests that pass on the base, and fail with the patch. */
  broke?: BrokenTest[];
  /** Tests that should pass with the patch, and fail as they do on the base. */
  unfixed?: BrokenTest[];
  /** Tests that fail on the base, and pass with the patch. */
  fixed?: string[];
  /** The names of the first few related tests that fail with and without it. */
  failing?: string[];
  /** Tests that it deletes, skips or weakens. */
  weakened?: BrokenTest[];
  /** Its files of code in a language of which no tests were run. */
  untested?: string[];
  /** By path, the numbers of its new lines that no test runs. Absent if that was not measured. */
  unrun?: Record<string, number[]>;
}
