/** Tells a library that the machine lacks from one that a sample only says it lacks. */
import type { OpenRunner } from "./runners.js";

/** `advice` is there for what a machine should have: a library of the known data sets, or a part of the language. */
export type MissingLibrary = { advice: string } | { /** As the code names it. */ name: string };

export async function findMissingLibrary(
  { runner, toolchain: { libraries } }: OpenRunner,
  messages: string[],
): Promise<MissingLibrary | undefined> {
  const advice = messages.map((message) => runner.lacks?.(message)).find(Boolean);
  if (advice) return { advice };
  const name = messages.map((message) => runner.missingLibrary?.(message)).find(Boolean);
  if (name === undefined) return undefined;
  // A sample can say anything in an exception.
  if (runner.hasLibrary?.(name) ?? (await libraries?.present())?.includes(name)) return undefined;
  if (!libraries?.names.includes(name)) return { name };
  return { advice: `${name} is not installed. Fetch it with: assize libraries` };
}
