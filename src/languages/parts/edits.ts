/** What the edits of `probe`, `synthesize` and `reduce` must know of a language. */
export type EditRules = Record<string, never>;
