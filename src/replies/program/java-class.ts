/** In Java the class that the tests call is taken apart, so that its methods can come from several places. */

import { sourceOf } from "../../languages/dialect.js";
import type { Source } from "../../syntax/shape.js";
import { bodyOf, braceStatements } from "./brace-statements.js";
import { withNamesChanged } from "./names.js";
import { definitionIn, type Statement } from "./statement.js";

/** `wanted` is the name that the tests know the class by, if they do. */
export function javaStatements(source: Source, entry: string | undefined, wanted?: string): Statement[] {
  let statements = braceStatements(source, "java");
  const name = holderOf(statements, entry)?.names[0];
  if (name && wanted && name !== wanted && !statements.some(({ names }) => names.includes(wanted)))
    statements = braceStatements(
      sourceOf(
        withNamesChanged(source, [name], () => wanted),
        "java",
      ),
      "java",
    );
  const holder = holderOf(statements, entry);
  return statements.flatMap((statement): Statement[] => {
    if (statement.kind === "import") return /^\s*package\b/.test(statement.shape) ? [] : [statement];
    if (statement.kind !== "type") return [{ ...reachable(statement, entry), owner: "" }];
    const body = statement === holder ? bodyOf(statement) : undefined;
    // Outside a class, these words are refused.
    if (!body)
      return [
        /^\s*(?:\w+ )?(?:static|private) /.test(statement.shape) ? { ...statement, owner: "" } : statement,
      ];
    const owner = statement.text.slice(0, body.start);
    return (statement.members ?? []).map((member) => ({
      ...reachable(member, entry),
      owner,
      isImplicit: !member.names.includes("main"),
    }));
  });
}

export function holderOf(statements: Statement[], entry: string | undefined): Statement | undefined {
  return statements.findLast(
    (statement) =>
      entry !== undefined &&
      /^[^{]*\bclass\b/.test(statement.shape) &&
      definitionIn(statement, entry)?.kind === "function",
  );
}

/** A method that was written for a `main` beside it is often private. */
function reachable(member: Statement, entry: string | undefined): Statement {
  const at = entry && member.names.includes(entry) ? member.shape.split("(")[0]?.search(/\bprivate\b/) : -1;
  if (at === undefined || at < 0) return member;
  const text = `${member.text.slice(0, at)}public${member.text.slice(at + "private".length)}`;
  return { ...member, ...sourceOf(text, "java") };
}
