/** What a run says when calls are pending. */
import { shell } from "../../base/shell.js";
import { count } from "../../base/text.js";
import { sum } from "../../stats/describe.js";
import { freeResultsPath, requestsPath } from "./folder.js";
import type { PendingFile } from "./request-writer.js";
import type { Submission } from "./submission.js";

const MOST_FILES_NAMED = 4;

export interface FileState extends PendingFile {
  /** This run wrote it. */
  isNew: boolean;
  submission?: Submission;
  /** As its provider has just given it. */
  status?: string;
}

export function describeNextSteps(
  folder: string,
  files: FileState[],
  { submits }: { submits: boolean },
): string {
  const describe = ({ number, spec, calls, isNew, submission, status }: FileState): string => {
    const file = `${requestsPath(folder, number)} (${count(calls, "call")} to ${spec.name})`;
    if (submission?.id)
      return `${file} is the provider's batch ${submission.id}${status ? `, which is ${status}` : ""}.`;
    if (submits || submission) return `${file} is not yet known to be submitted.`;
    const results = freeResultsPath(folder, number);
    return isNew ? `Wrote ${file}. Save its results as ${results}.` : `${file} still waits for ${results}.`;
  };
  const unnamed = files.length - MOST_FILES_NAMED;
  return [
    `The batch lacks the results of ${count(sum(files.map(({ calls }) => calls)), "call")}.`,
    ...files.slice(0, MOST_FILES_NAMED).map(describe),
    ...(unnamed > 0
      ? [
          `So it is with ${count(unnamed, "more file")}, up to ${requestsPath(folder, files.at(-1)?.number ?? 0)}.`,
        ]
      : []),
    submits
      ? "Run the same command later, to collect the results. They may take a day."
      : adviseWithoutSubmit(folder, files),
  ].join("\n");
}

function adviseWithoutSubmit(folder: string, files: FileState[]): string {
  if (files.some(({ submission }) => submission)) return "To collect the results, run again with --submit.";
  const again = "Then run the same command again.";
  const { number, spec } = files[0] as FileState;
  if (spec.provider === "compatible")
    return `With vLLM: ${shell`vllm run-batch -i ${requestsPath(folder, number)} -o ${freeResultsPath(folder, number)} --model ${spec.id}`}\n${again}`;
  return `${again} With --submit, Assize itself sends the calls to the provider's batch API.`;
}
