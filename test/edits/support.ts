import { variantsOf } from "../../src/edits/catalogue.js";
import { languageNamed } from "../../src/languages/list.js";

/** The sources of an edit's variants. */
export async function edited(name, language, source, { seed = 0, most = Number.POSITIVE_INFINITY } = {}) {
  const sources: string[] = [];
  for await (const variant of variantsOf(
    name,
    { source, language: languageNamed(language), entryPoint: "f" },
    seed,
  ))
    if (sources.push(variant.source) === most) break;
  return sources;
}
