import { longestCommonSubsequence } from "./alignment.js";

/** The F1 score of the longest common subsequence of tokens. */
export function rougeL(candidate: string[], reference: string[]): number {
  return (2 * longestCommonSubsequence(candidate, reference)) / (candidate.length + reference.length);
}
