/** Puts a reply's modules where they are declared. */
import type { ReplyFile } from "../parts/replies.js";
import { withBodies } from "../shared/merge-files.js";

const DECLARATION = /^(?<head>(?:pub )?mod (?<name>\w+));/gm;

export function mergeFiles(files: ReplyFile[]): ReplyFile[] | undefined {
  const inlined = new Set<ReplyFile>();
  const expand = (file: ReplyFile): string =>
    file.body.replace(DECLARATION, (line, head, name) => {
      const isNamed = ({ path = "" }: ReplyFile): boolean =>
        `/${path.replace(/(?:\/mod)?\.rs$/, "")}`.endsWith(`/${name}`);
      const module = files.findLast((each) => each !== file && !inlined.has(each) && isNamed(each));
      if (!module) return line;
      inlined.add(module);
      return `${head} {\n${expand(module)}\n}`;
    });
  const isRoot = ({ path = "main.rs" }: ReplyFile): boolean => /\b(?:main|lib)\.rs$/.test(path);
  const bodies = files.map((file) => (isRoot(file) ? expand(file) : file.body));
  return withBodies(files, bodies)?.filter((_, at) => !inlined.has(files[at] as ReplyFile));
}
