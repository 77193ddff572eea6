import { view } from "../../commands/view/view.js";
import { untilStopped } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  return untilStopped(
    call,
    (hooks) => view(call.words, { ...call.flags, ...hooks }),
    "Open that address in a browser. Labels are saved as you give them. Ctrl-C stops the server.",
  );
}
