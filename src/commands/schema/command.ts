import { AssizeError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import type { Command } from "../shared/command.js";

export const command: Command = {
  arguments: { "<kind>": "config or rubric" },
  input: "config or rubric",
  options: {},
  examples: ["config"],
  needsNoEnvironment: true,
  async run({ words: [kind = ""] }) {
    if (kind !== "config" && kind !== "rubric")
      throw new AssizeError(`There is no schema of "${shorten(kind, 40)}". Choose config or rubric.`);
    return { result: (await import("./schema.js")).SCHEMAS[kind]() };
  },
};
