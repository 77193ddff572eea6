/** A program that is open for editing. */

import { AssizeError } from "../base/errors.js";
import type { Language } from "../languages/language.js";
import { languageNamed } from "../languages/list.js";
import { openReader, type ReadProgram } from "../languages/parse.js";
import type { EditRules } from "../languages/parts/edits.js";
import type { ParsedProgram } from "../syntax/program.js";
import type { Syntax } from "../syntax/syntax.js";
import type { Editable } from "./edit.js";

export interface Program extends ParsedProgram {
  language: Language;
  syntax: Syntax;
  rules: EditRules;
  entryPoint?: string;
  /** Parses other code in its language. */
  read: ReadProgram;
}

export function canEdit(language: string | undefined): boolean {
  return languageNamed(language)?.edits !== undefined;
}

/** For a language that `canEdit`. The code need not parse. */
export async function parseProgram({ source, language: name, entryPoint }: Editable): Promise<Program> {
  const language = languageNamed(name);
  const read = language && (await openReader(language));
  if (!language?.edits || !language.syntax || !read)
    throw new AssizeError(`Code in ${name} cannot be edited.`);
  return {
    ...read(source),
    language,
    syntax: language.syntax,
    rules: await language.edits(),
    entryPoint,
    read,
  };
}
