import type { Command } from "../shared/command.js";
import { VIEW_OPTIONS } from "./options.js";

export const command: Command<typeof VIEW_OPTIONS> = {
  arguments: { "<runs...>": "run folders" },
  input: "a run folder",
  options: VIEW_OPTIONS,
  examples: ["assize-runs/samples", "assize-runs/samples --label"],
  whenReady: "Open that address in a browser. Labels are saved as you give them. Ctrl-C stops the server.",
  async start({ words, flags, hooks }) {
    const viewer = await (await import("./view.js")).view(words, { ...flags, ...hooks });
    // Reading a large run leaves little but garbage, and V8 would let that grow to three times what is in use.
    (await import("node:v8")).setFlagsFromString("--heap-growing-percent=30");
    return viewer;
  },
};
