/** Lets a reply's files of several namespaces become one, which has none. */
import { escapeRegExp } from "../../base/text.js";
import type { ReplyFile } from "../parts/replies.js";
import { withBodies } from "../shared/merge-files.js";

export function mergeFiles(files: ReplyFile[]): ReplyFile[] | undefined {
  const declared = new Set(files.flatMap(({ body }) => body.match(/(?<=^namespace )[\w\\]+(?=;)/gm) ?? []));
  if (declared.size < 2) return undefined;
  const any = `(?:${[...declared].map(escapeRegExp).join("|")})`;
  const own = new RegExp(
    String.raw`^(?:namespace ${any}|use (?:function )?${any}\\(?:\w+|\{[\w\s,]+\}));`,
    "gm",
  );
  return withBodies(
    files,
    files.map(({ body }) => body.replace(own, "")),
  );
}
