import { AssizeError } from "../../base/errors.js";
import { isRunnable, LANGUAGES, runnerNameOf } from "../../execution/runnable.js";
import { knownLanguage } from "../../languages/guess.js";
import type { Toolchain } from "../../languages/parts/runner.js";
import type { Hooks } from "../shared/options.js";

export interface LibrariesOptions extends Hooks {
  /** By default, all five. */
  languages?: string[];
}

export interface FetchedLibraries {
  language: string;
  present: string[];
  missing: string[];
  /** Why some are missing. */
  problem?: string;
}

/** Fetches the libraries that the known data sets need into ASSIZE_HOME. One language's failure does not stop the others. */
export async function libraries(options: LibrariesOptions = {}): Promise<FetchedLibraries[]> {
  const { languages = [], signal = new AbortController().signal } = options;
  const names = [...new Set(languages.length > 0 ? languages.map(runnerNamed) : Object.keys(LANGUAGES))];
  const fetched: FetchedLibraries[] = [];
  for (const language of names) {
    options.onProgress?.({
      label: "Fetching libraries",
      done: fetched.length,
      total: names.length,
      unit: "steps",
    });
    const own = (await (LANGUAGES[language] as () => Promise<Toolchain>)()).libraries;
    const problem = await own.fetch(signal).catch((error) => {
      signal.throwIfAborted();
      if (error instanceof AssizeError) return error.message;
      throw error;
    });
    const present = await own.present().catch((): string[] => []);
    const missing = own.names.filter((name) => !present.includes(name));
    fetched.push({ language, present, missing, ...(problem && { problem }) });
  }
  return fetched;
}

function runnerNamed(given: string): string {
  const language = knownLanguage(given);
  if (isRunnable(language)) return runnerNameOf(language);
  throw new AssizeError(
    `Code in "${given}" cannot be run. Choose from ${Object.keys(LANGUAGES).join(", ")}.`,
  );
}
