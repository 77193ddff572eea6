import { MIB } from "../base/limits.js";
import { type Mishap, mishapOf } from "./sandbox/failure.js";
import type { Launch, Sandbox } from "./sandbox/job.js";

export const LEAST_OUTPUT_LIMIT = 64 * MIB;

/** Runs a built program on one standard input. */
export async function runWithInput(
  sandbox: Sandbox,
  launch: Launch,
  {
    input,
    seconds,
    outputBytes = LEAST_OUTPUT_LIMIT,
  }: { input: string; seconds: number; outputBytes?: number },
): Promise<{ output: string; seconds: number } | Mishap> {
  const ending = await sandbox.run({
    ...launch,
    stdin: input,
    seconds: seconds + (launch.startSeconds ?? 0),
    outputBytes,
    stopAtOutputLimit: true,
  });
  if (ending.exitCode !== 0) return mishapOf(ending, seconds);
  return { output: ending.stdout.toString(), seconds: ending.cpuSeconds };
}
