import { list, sentence } from "../../report/blocks.js";
import type { Command } from "../shared/command.js";
import { OUTPUT } from "../shared/options.js";

const NEXT_STEPS = [
  "assize score                                    runs the samples; needs no key and no model",
  "assize score -m readability.yaml --judge local  has a model apply the rubric; needs no key, downloads 2.5 GB",
];

export const command: Command = {
  arguments: { "[folder]": "default: this one" },
  options: { json: OUTPUT.json },
  needsNoEnvironment: true,
  async run({ words: [folder] }) {
    const result = await (await import("./init.js")).init(folder);
    const blocks = [
      ...result.written.map((path) => sentence(`Wrote ${path}`)),
      ...result.kept.map((path) => sentence(`Kept ${path}, which was there already`)),
      sentence(""),
      list(NEXT_STEPS, { title: `Next${folder === undefined ? "" : `, in ${folder}`}:` }),
    ];
    return { result, blocks: () => blocks };
  },
};
