/** Lets each of a reply's blocks use what the others declare. */
import { escapeRegExp } from "../../base/text.js";
import { findStatements, isWhole, type Statement } from "../../syntax/statements/statements.js";
import type { ReplyFile } from "../parts/replies.js";
import { withBodies } from "../shared/merge-files.js";
import { syntax } from "./syntax.js";

export function mergeFiles(files: ReplyFile[]): ReplyFile[] | undefined {
  const flat = withoutNamespaces(files);
  return withCorrections(flat ?? files) ?? flat;
}

/** A block that holds only new versions of a class's methods becomes that class, with them in place of the old. */
function withCorrections(files: ReplyFile[]): ReplyFile[] | undefined {
  const bodies: string[] = [];
  let latest = "";
  for (const { body } of files) {
    const statements = findStatements(body, syntax);
    const corrected = withMethods(latest, statements);
    bodies.push(corrected ?? body);
    if (corrected || statements.some(({ members }) => members)) latest = corrected ?? body;
  }
  return withBodies(files, bodies);
}

function withMethods(code: string, methods: Statement[]): string | undefined {
  if (methods.length === 0 || methods.some((each) => each.kind !== "function" || !isWhole(each)))
    return undefined;
  const members = findStatements(code, syntax).flatMap((each) => each.members ?? []);
  const replaced = members.filter(({ signature }) => methods.some((each) => each.signature === signature));
  if (replaced.length !== methods.length) return undefined;
  return replaced.reduceRight((text, { start, text: old, signature }) => {
    const method = methods.find((each) => each.signature === signature) as Statement;
    return `${text.slice(0, start)}\n${method.text}${text.slice(start + old.length)}`;
  }, code);
}

function withoutNamespaces(files: ReplyFile[]): ReplyFile[] | undefined {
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
