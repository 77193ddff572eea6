import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import { type CalibrateOptions, calibrate } from "../../commands/calibrate.js";

export async function calibrateCommand(
  input: string,
  { json, out = "calibration.json", ...flags }: CalibrateOptions & { json?: boolean },
): Promise<void> {
  const calibration = await calibrate(input, {
    ...flags,
    out,
    onWarning: (message) => console.error(printable(`warning: ${message}`)),
  });
  const { samples, tasks, before, after } = calibration.fitted_on;
  const change = (key: keyof typeof before): string =>
    `${before[key].toFixed(3)} before, ${after[key].toFixed(3)} after`;
  const lines = [
    `Fitted to ${count(samples, "sample")} of ${count(tasks, "task")}. Each "after" is measured on tasks left out of the fit.`,
    `Calibration error: ${change("calibration_error")}`,
    `Brier score: ${change("brier")}`,
    `To use it, pass --calibration ${out}`,
  ];
  console.log(json ? JSON.stringify(calibration, null, 2) : printable(lines.join("\n")));
}
