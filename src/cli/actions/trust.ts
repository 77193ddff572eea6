import { trust } from "../../commands/trust/trust.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  return atTerminal(call, async () => {
    const result = await trust(call.words, call.flags);
    const lineOf = (path: string): string =>
      call.flags.revoke ? `${path} is no longer trusted.` : `${path} is trusted, until it changes.`;
    return { result, text: () => result.files.map(lineOf).join("\n") };
  });
}
