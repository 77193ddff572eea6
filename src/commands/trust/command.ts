import { sentence } from "../../report/blocks.js";
import type { Command } from "../shared/command.js";
import { TRUST_OPTIONS } from "./options.js";

export const command: Command<typeof TRUST_OPTIONS> = {
  arguments: { "[files...]": "default: assize.config.yaml and .env in this folder" },
  options: TRUST_OPTIONS,
  needsNoEnvironment: true,
  async run({ words, flags }) {
    const result = await (await import("./trust.js")).trust(words, flags);
    const state = flags.revoke ? "no longer trusted" : "trusted, until it changes";
    return { result, blocks: () => result.files.map((path) => sentence(`${path} is ${state}.`)) };
  },
};
