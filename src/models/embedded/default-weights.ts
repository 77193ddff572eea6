import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { homeDir } from "../../base/paths.js";
import { ensureRuntime } from "./runtime.js";
import { readyWeights } from "./weights.js";

/** Opens the judge that nobody named. Its weights are never fetched unattended, and `open` gets the feedback to fetch them with. */
export async function readyDefaultJudge<T>(
  open: (feedback: Feedback) => Promise<T>,
  feedback: Feedback,
  signal: AbortSignal,
): Promise<T> {
  const question = `A judge could decide what evidence leaves open. Download Qwen3-4B (2.5 GB) into ${homeDir()}?`;
  if (!readyWeights("") && !(await feedback.confirm(question, false)))
    throw new AssizeError("The default judge (2.5 GB) is not downloaded; --yes downloads it.");
  const judge = await open({ ...feedback, confirm: async () => true });
  // Now and not at its first call, where a failure would end the run.
  await ensureRuntime(feedback, signal);
  return judge;
}
