/** A reply may be several files that import one another, while a runner takes one text. */
import type { ModuleRules, NamedFile } from "../../languages/parts/replies.js";
import { findStatements } from "../../syntax/statements/statements.js";
import { asMarkdown, type Block, isBlock, partsOf, pathInComment } from "../chat/parts.js";
import { isTagFor, type ReadableLanguage } from "../readable.js";

export interface Files {
  /** The reply, with a fence for each file. */
  reply: string;
  /** The program that was made of the reply, with the files that it imports. */
  link(program: string): Promise<string>;
}

const MOST_FILES = 100;

/** `undefined` unless one of the reply's files imports another. */
export async function findFiles(reply: string, language: ReadableLanguage): Promise<Files | undefined> {
  if (!reply.includes("```")) return undefined;
  const written = partsOf(reply);
  const parts = written.flatMap<string | Block>((part) => (isBlock(part) ? splitAtFileNames(part) : [part]));
  const blocks = parts.filter(isBlock);
  if (blocks.length < 2 || blocks.length > MOST_FILES) return undefined;
  const { mergeFiles, modules } = language.replies;
  if (!modules) {
    const merged = await mergeFiles?.(blocks);
    return merged && { reply: asMarkdown(merged), link: async (program) => program };
  }
  const findImported = importFinder(blocks, { reply, language, modules });
  if (blocks.every(({ body }) => findImported(body).size === 0)) return undefined;
  const link = async (program: string): Promise<string> => {
    const needed = findImported(program);
    for (const { body } of needed.values())
      for (const [name, file] of findImported(body)) needed.set(name, file);
    return needed.size === 0 ? program : modules.link(program, needed, blocks);
  };
  return { reply: parts.length === written.length ? reply : asMarkdown(parts), link };
}

/** One fence may hold several files, each under a comment with its name. */
function splitAtFileNames(block: Block): Block[] {
  const lines = block.body.split("\n");
  const starts = lines.flatMap((line, at) =>
    /^\S/.test(line) && line.length < 200 && pathInComment(line) ? [at] : [],
  );
  if (starts.length < 2 || lines.slice(0, starts[0]).join("").trim() !== "") return [block];
  return starts.map((start, at) => ({
    ...block,
    path: pathInComment(lines[start] as string),
    body: lines.slice(start, starts[at + 1]).join("\n"),
  }));
}

/** The finder gives the reply's files that some code imports, by the names under which it does. */
function importFinder(
  blocks: Block[],
  { reply, language, modules }: { reply: string; language: ReadableLanguage; modules: ModuleRules },
): (code: string) => Map<string, NamedFile> {
  const stems = blocks.map(({ path = "" }) => {
    const { stem, extension = "" } = /^(?:\.?\/)?(?<stem>.+)\.(?<extension>\w+)$/.exec(path)?.groups ?? {};
    return isTagFor(extension, language)
      ? stem?.replace(new RegExp(`/${modules.folderFile}$`), "")
      : undefined;
  });
  const defined = blocks.map(({ path, body }) =>
    path
      ? []
      : findStatements(body, language.syntax).flatMap(({ kind, names }) => (kind === "import" ? [] : names)),
  );
  return (code) => {
    const found = new Map<string, NamedFile>();
    for (const { module, path, definedName = "" } of modules.findImports(code, reply)) {
      const wanted = path.replace(/^[./@]+/, "");
      const file =
        blocks.findLast((_, at) => isSameModule(stems[at], wanted)) ??
        blocks.findLast((_, at) => defined[at]?.includes(definedName));
      if (file && file.body !== code)
        found.set(module, { ...file, path: file.path ?? `${wanted}.${file.tag}` });
    }
    return found;
  };
}

/** A reply may name a file with more or fewer of its folders than an import does. */
function isSameModule(stem: string | undefined, wanted: string): boolean {
  if (stem === undefined) return false;
  return (
    `/${stem}`.endsWith(`/${wanted}`) || (wanted.endsWith(`/${stem}`) && /^(?:src|lib|app)\//.test(wanted))
  );
}
