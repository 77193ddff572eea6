import { init } from "../../commands/init/init.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const [folder] = call.words;
  return atTerminal(call, async () => {
    const done = await init(folder);
    const lines = [
      ...done.written.map((path) => `Wrote ${path}`),
      ...done.kept.map((path) => `Kept ${path}, which was there already`),
      "",
      `Next${folder === undefined ? "" : `, in ${folder}`}:`,
      "  assize score                                    runs the samples; needs no key and no model",
      "  assize score -m readability.yaml --judge local  has a model apply the rubric; needs no key, downloads 2.5 GB",
    ];
    return { result: done, text: () => lines.join("\n") };
  });
}
