import { z } from "zod";
import { withDefinitions } from "../../languages/define.js";
import { definitionsSchema, type LanguageDefinitions } from "../../languages/definition.js";
import type { Language } from "../../languages/language.js";
import { BUILT_IN } from "../../languages/list.js";

/** The languages of a command, by its option `languages`: definitions, or the path of a file that holds them. */
export async function loadLanguages(given: LanguageDefinitions | string | undefined): Promise<Language[]> {
  if (given === undefined) return BUILT_IN;
  if (typeof given !== "string") return withDefinitions(given);
  const { readYaml } = await import("../../records/read-yaml.js");
  const file = z.strictObject({ languages: definitionsSchema(z) });
  return withDefinitions((await readYaml(given, file)).languages);
}
