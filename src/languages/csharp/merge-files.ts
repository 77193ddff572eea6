/** Takes a reply's files out of their namespaces, so that each can use what the others declare. */
import { escapeRegExp } from "../../base/text.js";
import { findStatements } from "../../syntax/statements/statements.js";
import type { ReplyFile } from "../parts/replies.js";
import { withBodies } from "../shared/merge-files.js";
import { syntax } from "./syntax.js";

export function mergeFiles(files: ReplyFile[]): ReplyFile[] | undefined {
  const declared = files.flatMap(({ body }) => body.match(/(?<=^namespace )[\w.]+/gm) ?? []);
  if (declared.length === 0) return undefined;
  const longestFirst = [...new Set(declared)].sort((a, b) => b.length - a.length);
  const any = `(?:${longestFirst.map(escapeRegExp).join("|")})`;
  const own = new RegExp(`^[ \\t]*(?:using|namespace) ${any};`, "gm");
  // A namespace that is named after its class is no qualifier there.
  const isType = (name: string): boolean => files.some(({ body }) => body.includes(`class ${name}`));
  const qualifier = new RegExp(`(?<![\\w.])(${any})\\.(?=[A-Z])`, "g");
  const bodies = files.map(({ body }) =>
    unwrapped(body)
      .replace(own, "")
      .replace(qualifier, (text, name) => (isType(name) ? text : "")),
  );
  return withBodies(files, bodies);
}

function unwrapped(code: string): string {
  const statements = findStatements(code, syntax);
  if (!statements.some(({ isNamespace }) => isNamespace)) return code;
  return statements
    .map((each) => (each.isNamespace ? syntax.statements?.blocks.findBody(each)?.text : each.text))
    .join("");
}
