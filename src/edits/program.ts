/** A program that is open for editing. */

import { AssizeError } from "../base/errors.js";
import type { Language } from "../languages/language.js";
import { openReader } from "../languages/parse.js";
import type { EditRules } from "../languages/parts/edits.js";
import type { ParsedProgram } from "../syntax/grammar.js";
import type { ReadProgram } from "../syntax/program.js";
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

/** For a language with the part `edits`. The code need not parse. */
export async function parseProgram({ source, language, entryPoint }: Editable): Promise<Program> {
  const read = await openReader(language);
  if (!language.edits || !language.syntax || !read)
    throw new AssizeError(`Code in ${language.title} cannot be edited.`);
  return {
    ...read(source),
    language,
    syntax: language.syntax,
    rules: await language.edits(),
    entryPoint,
    read,
  };
}
