/** Takes apart the class that the tests call, so that its methods can come from several places. */
import { withNamesChanged } from "../../syntax/names.js";
import { sourceOf } from "../../syntax/shape.js";
import { definitionIn, findStatements, type Statement } from "../../syntax/statements/statements.js";
import type { ReplyStatement, Target } from "./material.js";

export function withClassApart(text: string, target: Target): ReplyStatement[] {
  const { language, entry } = target;
  const { syntax, replies } = language;
  const statements = withClassRenamed(text, target);
  const holder = findHolder(statements, entry);
  const asMember = (member: Statement, classHead: string): ReplyStatement => {
    const opened = entry && member.names.includes(entry) && replies.members?.makePublic(member);
    return { ...member, ...(opened && sourceOf(opened, syntax)), classHead };
  };
  return statements.flatMap((statement): ReplyStatement[] => {
    // The tests look for the class in no package.
    if (statement.kind === "import") return statement.mustLead ? [] : [statement];
    if (statement.kind !== "type") return [asMember(statement, "")];
    const body = statement === holder ? syntax.statements.blocks.findBody(statement) : undefined;
    if (!body)
      return [replies.members?.memberOnly?.test(statement.shape) ? asMember(statement, "") : statement];
    return (statement.members ?? []).map((member) => ({
      ...asMember(member, statement.text.slice(0, body.start)),
      isImplicit: !member.names.some((name) => name === replies.main),
    }));
  });
}

/** The class that holds the entry point gets the name that the tests know it by. */
function withClassRenamed(text: string, { language: { syntax }, entry, className }: Target): Statement[] {
  const statements = findStatements(text, syntax);
  const name = findHolder(statements, entry)?.names[0];
  if (!name || !className || statements.some(({ names }) => names.includes(className))) return statements;
  return findStatements(
    withNamesChanged(sourceOf(text, syntax), [name], () => className),
    syntax,
  );
}

export function findHolder(statements: Statement[], entry: string | undefined): Statement | undefined {
  return statements.findLast(
    (statement) =>
      entry !== undefined &&
      /^[^{]*\bclass\b/.test(statement.shape) &&
      definitionIn(statement, entry)?.kind === "function",
  );
}
