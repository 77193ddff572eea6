/** Tells a library that the machine lacks from one that a sample only says it lacks. */
import type { OpenRunner } from "./runners.js";

export interface MissingLibrary {
  /** As the code names it. */
  name: string;
  /** What to do, if it is one that the known data sets need. */
  howToFetch?: string;
}

export async function findMissingLibrary(
  { runner, toolchain: { libraries } }: OpenRunner,
  messages: string[],
): Promise<MissingLibrary | undefined> {
  const name = messages.map((message) => runner.missingLibrary?.(message)).find(Boolean);
  if (name === undefined) return undefined;
  // A sample can say anything in an exception.
  if (runner.hasLibrary?.(name) ?? (await libraries?.present())?.includes(name)) return undefined;
  return libraries?.names.includes(name)
    ? { name, howToFetch: `${name} is not installed. Fetch it with: assize libraries` }
    : { name };
}
