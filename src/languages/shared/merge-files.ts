/** For languages in which a reply's files become one: what they import of each other goes, and names that would clash change. */
import { withNamesChanged } from "../../syntax/names.js";
import { sourceOf } from "../../syntax/shape.js";
import { findStatements, type Statement } from "../../syntax/statements/statements.js";
import type { Syntax } from "../../syntax/syntax.js";
import type { ReplyFile } from "../parts/replies.js";

/** The files with these bodies, or `undefined` if none of them is new. */
export function withBodies(files: ReplyFile[], bodies: string[]): ReplyFile[] | undefined {
  const changed = files.map((file, at) => ({ ...file, body: bodies[at] ?? file.body }));
  return changed.some(({ body }, at) => body !== files[at]?.body) ? changed : undefined;
}

export function findPackage({ body }: ReplyFile): string | undefined {
  return /^package ([\w.]+)/m.exec(body)?.[1];
}

export function findDeclarations(code: string, syntax: Syntax): Statement[] {
  return findStatements(code, syntax).filter(({ kind }) => kind !== "import");
}

export function listNames(statements: Statement[]): string[] {
  return statements.flatMap(({ names }) => names);
}

/** A name after `member` is another thing of the same name. */
export function withSuffix(
  code: string,
  syntax: Syntax,
  { names, suffix, member }: { names: string[]; suffix: string; member: RegExp },
): string {
  return withNamesChanged(sourceOf(code, syntax), names, (name, before) =>
    member.test(before) ? name : `${name}_${suffix}`,
  );
}
