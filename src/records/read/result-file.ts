/** The result files that several harnesses write: an object that lists each task's samples with their statuses. */
import { isRecord } from "../../base/text.js";

/** In a result file, the member that lists each task's samples. */
export const RESULTS_KEY = "eval";

/** The samples of one task in a result file, each with its verdict as the label. */
export function labelledResults(taskId: string, results: unknown): unknown {
  if (!Array.isArray(results)) return results;
  return results.map((result, at) => {
    if (!isRecord(result)) return result;
    const statuses = [result.status, result.base_status, result.plus_status].filter(Boolean);
    return {
      // The id that a run gives the sample, so that these labels can be joined to the run.
      ...(results.length > 1 && { id: `${taskId}#${at}`, task_id: taskId }),
      ...(statuses.length > 0 && { label: statuses.every((status) => status === "pass") }),
      ...result,
    };
  });
}
