/** A repository's file as a tree, in the language that its name shows. */
import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import type { ParsedProgram } from "../syntax/grammar.js";
import { DEEPEST_TREE } from "../syntax/outline/read-outline.js";
import { classify } from "../syntax/program.js";
import { openParser, type SyntaxTree } from "../syntax/tree.js";
import type { Language } from "./language.js";
import { languageNamed } from "./list.js";

/** A larger file was not written by hand. */
const MOST_BYTES = 1_000_000;

/** Gives nothing for a file that is no source, or that cannot be parsed at all. The tree may hold errors. */
export async function readSourceFile(
  path: string,
  content: Uint8Array,
): Promise<{ language: Language; program: ParsedProgram; tree: SyntaxTree } | undefined> {
  const extension = extname(path).slice(1);
  const language = languageNamed(extension);
  const { syntax, grammar } = language ?? {};
  if (!language || !syntax || !grammar || content.length > MOST_BYTES || !isUtf8(content)) return undefined;
  const parse = await openParser({
    ...syntax,
    parser: syntax.parserOfExtension?.get(extension) ?? syntax.parser,
  });
  const tree = parse?.(new TextDecoder().decode(content));
  return tree && tree.depth <= DEEPEST_TREE
    ? { language, tree, program: classify(tree, await grammar()) }
    : undefined;
}
