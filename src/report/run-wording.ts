/** What reports say of a run of any command. */

import { count, formatCount } from "../base/text.js";
import type { RunFrame } from "../runs/summary.js";
import { FEW_TASKS } from "../stats/clustered-mean.js";

export function gateLine(passed: boolean, why: string): string {
  return `Gate ${passed ? "passed" : "failed"}: ${why}`;
}

/** For `--fail-under`. `finding` says what the figure is. */
export function limitLine(passed: boolean, finding: string, threshold: number | undefined): string {
  return gateLine(passed, `${finding}, and must be at least ${threshold}.`);
}

export function describeStop({ message }: NonNullable<RunFrame["stopped"]>): string {
  return `Incomplete. ${message}`;
}

export function describeSize({ samples, tasks }: { samples: number; tasks: number }): string {
  return `${count(samples, "sample")} of ${count(tasks, "task")}`;
}

export function formatStart(startedAt: string): string {
  return `${startedAt.slice(0, 16).replace("T", " ")} UTC`;
}

export function formatCost(dollars: number): string {
  if (dollars === 0) return "$0";
  return dollars < 0.0001 ? "under $0.0001" : `$${dollars.toFixed(dollars < 1 ? 4 : 2)}`;
}

export function describeUsage({
  usage,
  status,
}: Pick<RunFrame, "usage"> & Partial<Pick<RunFrame, "status">>): string {
  const tokens = `${formatCount(usage.input_tokens)} tokens in, ${formatCount(usage.output_tokens)} out`;
  const thinking =
    usage.reasoning_tokens > 0 ? ` (${formatCount(usage.reasoning_tokens)} of them reasoning)` : "";
  const calls = `${count(usage.calls, "call")}${status === "dry_run" ? " to make" : ""}, ${formatCount(usage.cached)} from the cache`;
  if (usage.cost === null || usage.spent === null)
    return `${calls}; ${tokens}${thinking}; cost unknown (give it with --price).`;
  if (status === "dry_run") return `${calls}; about ${tokens}; about ${formatCost(usage.spent)} to pay.`;
  const now = usage.spent === usage.cost ? "" : `, of which ${formatCost(usage.spent)} was spent now`;
  return `${calls}; ${tokens}${thinking}; cost ${formatCost(usage.cost)}${now}.`;
}

/** A caution, where there are intervals and they rest on few tasks. */
export function notesOnFewTasks(tasks: number): string[] {
  return tasks > 1 && tasks < FEW_TASKS
    ? [`With only ${tasks} tasks, the intervals are probably too narrow.`]
    : [];
}
