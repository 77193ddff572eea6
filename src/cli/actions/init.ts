import { printable } from "../../base/printable.js";
import { init } from "../../commands/init.js";

export async function initCommand(folder: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const done = await init(folder);
  const lines = [
    ...done.written.map((path) => `Wrote ${path}`),
    ...done.kept.map((path) => `Kept ${path}, which was there already`),
    "",
    `Next${folder === undefined ? "" : `, in ${folder}`}:`,
    "  assize score                                    runs the samples; needs no key and no model",
    "  assize score -m readability.yaml --judge local  has a model apply the rubric; needs no key, downloads 2.5 GB",
  ];
  console.log(json ? JSON.stringify(done, null, 2) : printable(lines.join("\n")));
}
