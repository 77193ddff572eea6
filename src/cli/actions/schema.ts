import { AssizeError, EXIT } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { schemaText } from "../schema.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const [kind = ""] = call.words;
  if (kind !== "config" && kind !== "rubric")
    throw new AssizeError(`There is no schema of "${shorten(kind, 40)}". Choose config or rubric.`);
  console.log(schemaText(kind));
  return EXIT.done;
}
