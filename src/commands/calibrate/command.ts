import { shell } from "../../base/shell.js";
import { count } from "../../base/text.js";
import { withDefaults } from "../../options/option.js";
import { type Block, sentence } from "../../report/blocks.js";
import type { Command } from "../shared/command.js";
import type { Recalibration } from "./calibrate.js";
import { CALIBRATE_OPTIONS } from "./options.js";

export const command: Command<typeof CALIBRATE_OPTIONS> = {
  arguments: { "<run>": "a run folder, or its results.jsonl" },
  input: "a run folder",
  options: CALIBRATE_OPTIONS,
  examples: ["assize-runs/samples --label tests"],
  neverPauses: true,
  async run({ words: [input = ""], flags, hooks }) {
    const { calibrate } = await import("./calibrate.js");
    const { out } = withDefaults(CALIBRATE_OPTIONS, flags);
    const result = await calibrate(input, { ...flags, ...hooks, out });
    return {
      result,
      blocks: () => [...describe(result), sentence(shell`To use it, pass --calibration ${out}`)],
    };
  },
};

function describe({ fitted_on: { samples, tasks, before, after } }: Recalibration): Block[] {
  const change = (key: keyof typeof before): string =>
    `${before[key].toFixed(3)} before, ${after[key].toFixed(3)} after`;
  return [
    sentence(
      `Fitted to ${count(samples, "sample")} of ${count(tasks, "task")}. Each "after" is measured on tasks left out of the fit.`,
    ),
    sentence(`Calibration error: ${change("calibration_error")}`),
    sentence(`Brier score: ${change("brier")}`),
  ];
}
