import { type Source, shapeOf, sliceOf } from "../shape.js";
import type { Syntax } from "../syntax.js";
import { findStatements, type Statement, withoutComments } from "./statements.js";

export interface FoundFunction {
  name: string;
  /** All before its body: modifiers, name, parameters and result. A body that is one expression is included. */
  head: Source;
  /** Where the head starts in the text. */
  start: number;
  /** The class or type whose method it is. */
  owner?: string;
}

/** The top-level functions and the methods of top-level types, in order. The last may have only its head. */
export function findFunctions(text: string, syntax: Syntax): FoundFunction[] {
  const describe = (statement: Statement, owner?: string): FoundFunction[] => {
    const name = statement.method?.name ?? statement.names[0];
    if (statement.kind !== "function" || name === undefined) return [];
    const code = withoutComments(statement);
    // The body's start is one past the sign that opens it.
    const opening = (syntax.statements?.blocks.findBody(code)?.start ?? Number.POSITIVE_INFINITY) - 1;
    const { text: head, shape } = sliceOf(code, 0, Math.min(opening, text.length - code.start));
    return [
      { name, head: { text: head, shape }, start: code.start, owner: statement.method?.owner ?? owner },
    ];
  };
  const endsInHead = shapeOf(text, syntax).trimEnd().endsWith(")");
  return findStatements(endsInHead ? `${text}\n{` : text, syntax, { isUnchecked: true }).flatMap(
    (statement) => {
      const { members = [], isNamespace } = statement;
      const ownerOf = (member: Statement): Statement | undefined =>
        isNamespace ? members.find((each) => !each.isNamespace && each.members?.includes(member)) : statement;
      return [...describe(statement), ...members.flatMap((each) => describe(each, ownerOf(each)?.names[0]))];
    },
  );
}
