/** Finds the programs that need no taking apart: those that run as they were written, or nearly. */
import {
  definitionIn,
  findStatements,
  isDefinition,
  type Statement,
} from "../../syntax/statements/statements.js";
import { isBody, joinings } from "./body.js";
import { findHolder } from "./members.js";
import type { Wanted } from "./wanted.js";
import { isProgram } from "./well-formed.js";

/** A completion that lost its indent or the ends of its blocks, and is otherwise right. */
export async function mendCompletion(completion: string, wanted: Wanted): Promise<string | undefined> {
  const { starter, language } = wanted;
  const repeats = definesEntry(findStatements(completion, language.syntax), wanted);
  if (repeats && !isBody(completion, language)) return undefined;
  for (const code of joinings(starter, completion, language))
    if (await isProgram(code, language)) return code;
  return undefined;
}

/** Well-formed text that cannot run alone: a body, methods with no class, or functions without the task's imports. */
export function isFragment(code: string, wanted: Wanted): boolean {
  const { language, starter, entry, className, takesBody } = wanted;
  const { syntax, replies } = language;
  const statements = findStatements(code, syntax);
  if (takesBody && !definesEntry(statements, wanted)) {
    if (isBody(code, language) || (replies.main && !statements.some(isDefinition))) return true;
  }
  if (!replies.main) return false;
  if (replies.members) {
    const holder = findHolder(statements, entry)?.names[0];
    if (statements.some(({ kind }) => kind === "function") || (className && holder && holder !== className))
      return true;
  }
  if (statements.some(({ kind }) => kind === "import")) return false;
  const names = new Set([entry, ...statements.flatMap((each) => each.names)]);
  return findStatements(starter, syntax).some(
    (each) => each.kind === "import" || each.names.some((name) => !names.has(name)),
  );
}

function definesEntry(statements: Statement[], { entry }: Wanted): boolean {
  return entry !== undefined && statements.some((each) => definitionIn(each, entry)?.kind === "function");
}
