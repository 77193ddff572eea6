/** One probe's edit of a whole answer: a program, a chat reply or a completion. Prose and starter code stay as they are. */

import { languageNamed } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import { seededRandom } from "../../stats/random.js";
import { MOST_CHARACTERS, variantsAt } from "../variants.js";
import { CODE_PROBES, type CodeProbe } from "./catalogue.js";
import { type Passage, passagesOf, type Written } from "./passages.js";

type EditedAnswer =
  | { edited: string; change: string }
  | {
      skipped: "no_code" | "not_a_program" | "unsupported_language" | "unparsable" | "too_long" | "no_place";
    };

export type AnswerEditor = (probe: CodeProbe, seed: number) => Promise<EditedAnswer>;

/** Parses the answer once, for all probes. */
export async function editorOf(
  answer: Written & Pick<Sample, "language" | "patch" | "files">,
): Promise<AnswerEditor> {
  const { code, raw } = answer;
  const language = languageNamed(answer.language);
  if (answer.patch !== undefined || answer.files) return async () => ({ skipped: "not_a_program" });
  if (code.trim() === "") return async () => ({ skipped: "no_code" });
  if (!language?.edits) return async () => ({ skipped: "unsupported_language" });
  if (code.length > MOST_CHARACTERS) return async () => ({ skipped: "too_long" });
  const passages = await passagesOf(answer, language);
  return async (probe, seed) => {
    for (const passage of passages) {
      const made = await editPassage(passage, probe, seed);
      if (made)
        return raw.includes("\r\n") ? { ...made, edited: made.edited.replaceAll("\n", "\r\n") } : made;
    }
    return { skipped: passages.length === 0 ? "unparsable" : "no_place" };
  };
}

async function editPassage(
  { program, region, putBack }: Passage,
  probe: CodeProbe,
  seed: number,
): Promise<{ edited: string; change: string } | undefined> {
  const { edit } = CODE_PROBES[probe];
  for await (const { source, change } of variantsAt(program, (own) =>
    [edit(own, region, seededRandom(seed)) ?? []].flat(),
  )) {
    const end = region.end + source.length - program.source.length;
    return { edited: putBack(source.slice(region.start, end)), change };
  }
  return undefined;
}
