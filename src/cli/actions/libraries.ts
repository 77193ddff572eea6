import { EXIT } from "../../base/errors.js";
import { type FetchedLibraries, libraries } from "../../commands/libraries/libraries.js";
import type { Hooks } from "../../commands/shared/options.js";
import { atTerminal, type Printout } from "../terminal.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const work = async (hooks: Hooks): Promise<Printout> => {
    const result = await libraries({ ...hooks, languages: call.words });
    const isWhole = result.every(({ missing }) => missing.length === 0);
    return { result, text: () => result.map(lineOf).join("\n"), exitCode: isWhole ? EXIT.done : EXIT.usage };
  };
  return atTerminal(call, work, "Interrupted. The same command fetches the rest.");
}

function lineOf({ language, present, missing, problem = "" }: FetchedLibraries): string {
  return missing.length === 0
    ? `ok  ${language.padEnd(12)} ${present.join(", ")}`
    : `!!  ${language.padEnd(12)} ${missing.join(", ")} missing. ${problem}`;
}
