import { count } from "../../base/text.js";
import { calibrate, type Recalibration } from "../../commands/calibrate/calibrate.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const { out = "calibration.json" } = call.flags;
  return atTerminal(call, async (hooks) => {
    const result = await calibrate(call.words[0] as string, { ...call.flags, ...hooks, out });
    return { result, text: () => `${describe(result)}\nTo use it, pass --calibration ${out}` };
  });
}

function describe({ fitted_on: { samples, tasks, before, after } }: Recalibration): string {
  const change = (key: keyof typeof before): string =>
    `${before[key].toFixed(3)} before, ${after[key].toFixed(3)} after`;
  return [
    `Fitted to ${count(samples, "sample")} of ${count(tasks, "task")}. Each "after" is measured on tasks left out of the fit.`,
    `Calibration error: ${change("calibration_error")}`,
    `Brier score: ${change("brier")}`,
  ].join("\n");
}
