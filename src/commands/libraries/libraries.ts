import { AssizeError } from "../../base/errors.js";
import { allLanguages, allToolchains, languageNamed } from "../../languages/list.js";
import type { Toolchain } from "../../languages/parts/runner.js";
import type { Hooks } from "../shared/options.js";

export interface LibrariesOptions extends Hooks {
  /** By default, all. */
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
  const chosen = await Promise.all(languages.map(loadToolchain));
  const wanted = [...(await allToolchains())].flatMap(([toolchain, { name }]) =>
    toolchain.libraries?.names.length && (chosen.length === 0 || chosen.includes(toolchain))
      ? [{ language: name, own: toolchain.libraries }]
      : [],
  );
  const fetched: FetchedLibraries[] = [];
  for (const { language, own } of wanted) {
    options.onProgress?.({
      label: "Fetching libraries",
      done: fetched.length,
      total: wanted.length,
      unit: "steps",
    });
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

async function loadToolchain(given: string): Promise<Toolchain> {
  const toolchain = await languageNamed(given)?.runner?.();
  if (toolchain) return toolchain;
  const runnable = allLanguages().flatMap(({ name, runner }) => (runner ? [name] : []));
  throw new AssizeError(`Code in "${given}" cannot be run. Choose from ${runnable.join(", ")}.`);
}
