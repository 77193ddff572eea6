/** CodeIF's tasks, each with a list of instructions. */
import { isRecord } from "../../base/text.js";
import { structureIn } from "../../records/read/list-cell.js";
import type { Dataset } from "../dataset.js";

const CODEIF =
  "https://raw.githubusercontent.com/lin-rany/codeIF/d48dd79114e6119bfa2e57043622b39100550ca2/data";

export const codeIf: Dataset = {
  layout: (columns) =>
    columns.has("meta_info")
      ? { implies: { language: codeIfMeta(columns.peek("meta_info")).language } }
      : undefined,
  downloads: [
    {
      name: "codeif",
      files: [
        {
          url: `${CODEIF}/question/final_release_1200.jsonl`,
          size: 3_149_977,
          sha256: "31cc47f86d3201a4cc1f8cc32c3606528ce4be059a017464dba7fcb8c2d25f9f",
        },
      ],
    },
  ],
};

/** CodeIF keeps a task's language and difficulty in one object. */
export function codeIfMeta(column: unknown): { language?: string; difficulty?: string } {
  const meta = structureIn(column);
  const { programming_language: language, item_set: difficulty } = isRecord(meta) ? meta : {};
  return {
    language: typeof language === "string" ? language : undefined,
    difficulty: typeof difficulty === "string" ? difficulty : undefined,
  };
}
