/** A rule in plain English or as `key: value`; the same with prerequisites; or keys of the short form with their values. */
type RuleEntry = string | { text: string; depends_on?: number[]; type?: string } | Record<string, unknown>;

export interface InstructionOptions {
  /** For `instructions`: rules for every sample, after its own. The path of a file, or the rules themselves. */
  rules?: string | RuleEntry[] | Record<string, unknown>;
  /** Have the judge decide every instruction, as CodeIF does, and count where it contradicts the syntax tree. */
  judgeOnly?: boolean;
}
