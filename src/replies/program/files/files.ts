/** A reply may be several files that import one another, while a runner takes one text. */
import { escapeRegExp } from "../../../base/text.js";
import type { Dialect } from "../../../languages/dialect.js";
import { asMarkdown, type Block, isBlock, partsOf, pathInComment } from "../../chat/parts.js";
import { MERGERS } from "./merge.js";
import { type File, withPythonModules, withScriptModules } from "./modules.js";

export interface Files {
  /** The reply, with a fence for each file. */
  reply: string;
  /** The program that was made of the reply, with the files that it imports. */
  link(program: string): Promise<string>;
}

const MOST_FILES = 100;
const IMPORTS: Partial<Record<Dialect, RegExp>> = {
  python: /^[ \t]*(?:from (?<module>[\w.]+) import \(?\s*(?<name>\w*)|import (?<whole>[\w., ]+))/gm,
  javascript:
    /(?:\{\s*(?<name>\w+)[^{}]{0,500}\} ?(?:from|=) ?)?(?:\bfrom |\bimport |\brequire\(|(?<=from ?))["'](?<module>(?:\.\.?|@|src)\/[\w./-]+)["']/g,
};

/** `undefined` unless one of the reply's files imports another. */
export function filesOf(reply: string, dialect: Dialect): Files | undefined {
  if (!reply.includes("```") || !/\b(?:import|require)\b|#include "|^package /m.test(reply)) return undefined;
  const parts = partsOf(reply).flatMap(
    (part) => (isBlock(part) ? splitAtFileNames(part) : [part]) as (string | Block)[],
  );
  const blocks = parts.filter(isBlock);
  if (blocks.length < 2 || blocks.length > MOST_FILES) return undefined;
  if (dialect !== "python" && dialect !== "javascript") {
    const merged = MERGERS[dialect](blocks);
    return merged && { reply: asMarkdown(merged), link: async (program) => program };
  }
  const imported = (code: string): Map<string, File> => importsOf(code, blocks, dialect, reply);
  if (blocks.every(({ body }) => imported(body).size === 0)) return undefined;
  const link = async (program: string): Promise<string> => {
    const needed = imported(program);
    for (const { body } of needed.values()) for (const [name, file] of imported(body)) needed.set(name, file);
    if (needed.size === 0) return program;
    if (dialect === "javascript") return withScriptModules(program, needed);
    // The tests may import any file, with or without its folders.
    const named = blocks.flatMap((block) => {
      const folders = /^(?:\.?\/)?(.+)\.py$/.exec(block.path ?? "")?.[1]?.split("/") ?? [];
      return folders.map((_, at): [string, File] => [folders.slice(at).join("."), block as File]);
    });
    return withPythonModules(program, needed, named);
  };
  return { reply: blocks.length === partsOf(reply).filter(isBlock).length ? reply : asMarkdown(parts), link };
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

/** The reply's files that this code imports, by the names under which it does. */
function importsOf(code: string, blocks: Block[], dialect: Dialect, reply: string): Map<string, File> {
  const found = new Map<string, File>();
  for (const { groups = {} } of code.matchAll(IMPORTS[dialect] as RegExp)) {
    const { module = "", name = "", whole = "" } = groups;
    const wholes = whole.split(",").map((each) => each.trim().split(" ")[0] as string);
    // In Python, what is imported from a package may be a file too.
    const inner =
      dialect === "python"
        ? namesImportedFrom(module, code).map((each) => `${module.replace(/\.$/, "")}.${each}`)
        : [];
    for (const each of [module, ...wholes, ...inner].filter(Boolean)) {
      const stem = dialect === "python" ? each.replaceAll(".", "/") : each.replace(/\.[cm]?[jt]sx?$/, "");
      const wanted = `/${stem.replace(/^[./@]+/, "")}`;
      const mayBeUnnamed =
        each === module &&
        name !== "" &&
        (dialect !== "python" || reply.includes(`${wanted.split("/").at(-1)}.py`));
      const file =
        blocks.findLast(({ path }) => isAt(path, wanted)) ??
        (mayBeUnnamed ? blocks.findLast((block) => !block.path && defines(block, name)) : undefined);
      if (file && file.body !== code)
        found.set(each, { ...file, path: file.path ?? `${wanted.slice(1)}.${file.tag}` });
    }
  }
  return found;
}

function namesImportedFrom(module: string, code: string): string[] {
  const line = module && new RegExp(`^[ \\t]*from ${escapeRegExp(module)} import (.*)`, "m").exec(code)?.[1];
  return (line || "").split(",").map((each) => /\w+/.exec(each)?.[0] ?? "");
}

/** A reply may name a file with more or fewer of its folders than an import does. */
function isAt(path: string | undefined, wanted: string): boolean {
  const stem = /^(?:\.?\/)?(.+?)(?:\/(?:index|__init__))?\.(?:py|[cm]?[jt]sx?)$/.exec(path ?? "")?.[1];
  return (
    stem !== undefined &&
    (`/${stem}`.endsWith(wanted) || (wanted.endsWith(`/${stem}`) && /^\/(?:src|lib|app)\//.test(wanted)))
  );
}

function defines({ body }: Block, name: string): boolean {
  return new RegExp(
    `^(?:(?:export |async )*(?:def|class|function|const|let|interface|type|enum) ${name}\\b(?! = require)|${name} = )`,
    "m",
  ).test(body);
}
