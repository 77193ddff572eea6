/** What all kinds of step share: starting a process, and what is seen when it has ended. */
import type { Observation } from "../observation.js";
import { DEFAULT_OUTPUT_BYTES, type RunOptions, type Sight } from "../program.js";
import type { Ending, Job, Launch, Sandbox } from "../sandbox/job.js";
import type { WireFormat } from "../sandbox/wire.js";
import { WARNS_UNWRITABLE } from "../sandbox/witness.js";

export const INPUT_FILE = "assize-input";
/** The paths that harnesses use in a program's folder. */
export const OF_HARNESS = /^\.?assize-/;

/** A built program, ready to start. */
export interface Start {
  sandbox: Sandbox;
  launch: Launch;
  options: RunOptions;
  format: WireFormat;
}

export function observes({ options }: Start, sight: Sight): boolean {
  return options.observe?.includes(sight) ?? false;
}

export async function runProcess(start: Start, job: Omit<Job, "profile" | "command">): Promise<Ending> {
  const { sandbox, launch, options } = start;
  const ending = await sandbox.run({
    ...launch,
    ...(observes(start, "stdout") && { outputBytes: options.outputBytes ?? DEFAULT_OUTPUT_BYTES }),
    ...job,
    files: { ...launch.files, ...job.files },
    keepsWritten: observes(start, "files"),
  });
  const { refused, hadChildren } = ending.facts;
  const warned = WARNS_UNWRITABLE.test(ending.stderr) ? ["temporary"] : [];
  options.witness?.note({ refused: [...refused, ...warned], hadChildren });
  return ending;
}

/** What was asked for, of all that shows only at the end. */
export function seenAtEnd(start: Start, { kept, stderr }: Ending): Pick<Observation, "files" | "stderr"> {
  const files = Object.fromEntries(Object.entries(kept).filter(([path]) => !OF_HARNESS.test(path)));
  return { ...(observes(start, "files") && { files }), ...(observes(start, "stderr") && { stderr }) };
}
