/** What the checks of `instructions` must know of a language. */
export type CheckRules = Record<string, never>;
