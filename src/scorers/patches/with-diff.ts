import { shorten } from "../../base/text.js";
import type { Tree } from "../../patches/tree.js";
import { writeDiff } from "../../patches/write-diff.js";
import type { PatchFindings } from "../../records/patch-findings.js";
import type { Sample } from "../../records/sample.js";
import { isDiff } from "../../replies/chat-reply.js";
import { changesOfSample } from "./changes-of-sample.js";

const LONGEST_DIFF = 20_000;

/** Edits and whole files do not show what they change, so their findings get a diff. */
export function withDiff<Found extends { patch?: PatchFindings }>(
  found: Found,
  base: Tree,
  sample: Sample,
): Found {
  if (!found.patch || (!sample.files && isDiff(sample.code))) return found;
  const applied = changesOfSample(base, sample);
  if ("rejection" in applied || applied.files.length === 0) return found;
  return { ...found, patch: { ...found.patch, diff: shorten(writeDiff(base, applied), LONGEST_DIFF) } };
}
