/** Puts a reply's headers where they are included, and its source files one after another. C++ does the same. */
import { namesIn } from "../../syntax/names.js";
import type { Syntax } from "../../syntax/syntax.js";
import type { ReplyFile } from "../parts/replies.js";
import { BEFORE_MEMBER } from "../shared/c-family.js";
import { findDeclarations, listNames, withSuffix } from "../shared/merge-files.js";

export function mergeFiles(written: ReplyFile[], syntax: Syntax): ReplyFile[] | undefined {
  const named = written.filter(({ path = "" }) => /\.(?:[ch](?:pp)?|cc|cxx)$/.test(path));
  const files = [...new Map(named.map((file) => [file.path, file])).values()];
  const seen = new Set<ReplyFile>();
  const expand = (file: ReplyFile): string => {
    if (seen.has(file)) return "";
    seen.add(file);
    const unguarded = file.body
      .replace(/^#pragma once$/m, "")
      .replace(/^#ifndef (\w+)\n#define \1\n([\s\S]*)^#endif.*/m, "$2");
    return unguarded.replace(/^#include "(?:[\w.]+\/)*([\w.]+)"$/gm, (line, name) => {
      const header = files.find(({ path }) => `/${path}`.endsWith(`/${name}`));
      return header ? expand(header) : line;
    });
  };
  const sources = files.filter(({ path = "" }) => !/\.h(?:pp)?$/.test(path));
  const texts = sources.map((file, at) => {
    const others = sources.filter((each) => each !== file).flatMap(({ body }) => namesIn(body));
    const names = listPrivateNames(file.body, syntax).filter((name) => others.includes(name));
    return expand({
      ...file,
      body: withSuffix(file.body, syntax, { names, suffix: `file${at}`, member: BEFORE_MEMBER }),
    });
  });
  return seen.size > sources.length ? [{ tag: "", body: texts.join("\n") }] : undefined;
}

/** What a file keeps to itself: by `static` or `const`, or in a namespace with no name. */
function listPrivateNames(code: string, syntax: Syntax): string[] {
  return findDeclarations(code, syntax).flatMap((each) => {
    if (/^\s*namespace\s*\{/.test(each.shape))
      return listNames(findDeclarations(syntax.statements?.blocks.findBody(each)?.text ?? "", syntax));
    const isConstant = each.kind === "action" && /^\s*const(?:expr)?\b/.test(each.shape);
    return isConstant || /^\s*static\b/.test(each.shape) ? each.names : [];
  });
}
