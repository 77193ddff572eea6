/** One problem with its candidates, as `rank()` and the server take it. */
import { z } from "zod";
import { asStored } from "../../base/objects.js";
import { isRecord } from "../../base/text.js";

/** Answers to one problem: whole programs, patches for a `checkout`, or chat replies that hold them. */
export interface Candidates {
  problem?: string;
  language?: string;
  /** The folder of the repository that the candidates change. */
  checkout?: string;
  /** Without it, the folder's files as they are. */
  baseCommit?: string;
  /** The path of the environment that they run in. */
  environment?: string;
  /** One shell line that runs the repository's tests. */
  testCommand?: string;
  candidates: string[];
}

const TEXT = z.string("must be text");
const PATH = TEXT.min(1, "must not be empty");

/** @internal */
export const CANDIDATE_FIELDS = {
  problem: TEXT.optional(),
  language: TEXT.optional(),
  checkout: PATH.optional(),
  baseCommit: TEXT.optional(),
  environment: PATH.optional(),
  testCommand: TEXT.optional(),
  candidates: z.array(TEXT, "must be a list of texts").min(1, "must hold at least one"),
};

export function hasCandidates(given: unknown): boolean {
  return isRecord(given) && "candidates" in given;
}

/** A row for each, all of one task. */
export function rowsOfCandidates(given: Candidates): Record<string, unknown>[] {
  const { problem, language, checkout, baseCommit, environment, testCommand, candidates } = given;
  const task = {
    problem,
    language,
    checkout,
    base_commit: baseCommit,
    environment,
    test_command: testCommand,
  };
  return candidates.map((code) => ({ task_id: "task", ...asStored(task), code }));
}
