/** One pass over a tree, which hands each node to its language's reader. */
import type { Dialect } from "../../../languages/dialect.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Outline, Reference, Routine, TypeDefinition, Value } from "./outline.js";
import { CALLS, GENERICS, JOINS, pathOf } from "./paths.js";

export interface Assignment {
  path: string[];
  value: Value;
  line: number;
  routine?: Routine;
}

/** Where the walk stands. */
export interface Place {
  outline: Outline;
  /** They are given to their variables at the end, as a field may be declared below its use. */
  assignments: Assignment[];
  dialect: Dialect;
  source: string;
  block: number;
  lineAt: (offset: number) => number;
  /** The nodes around the current one, the nearest last. */
  ancestors: SyntaxNode[];
  /** What a variable declared here would be. */
  level: "global" | "field" | "local";
  routine?: Routine;
  type?: TypeDefinition;
  package?: string;
}

type ByType<T> = Record<string, T | undefined>;

export interface Reader {
  /** Nodes that open a scope. Each gives the place of its children. */
  scopes: ByType<(node: SyntaxNode, at: Place) => Place>;
  /** Nodes that say something about the program. */
  facts: ByType<(node: SyntaxNode, at: Place) => void>;
  statements: ByType<"for" | "while" | "if" | "switch">;
  /** Keywords that may also be names, and are then no keywords: `re.match`, `promise.catch`. */
  softKeywords?: Set<string>;
  /** What can only be told once every block has been read. */
  finish?: (outline: Outline) => void;
}

/** The names in these are declared, not used. */
const HEADERS = /^(?:(?:future_)?import_(?:from_)?(?:statement|declaration)|package_\w+|using_declaration)$/;
const DECLARING_FIELDS = new Set(["name", "declarator", "alias", "pattern", "label", "key"]);
const NAMES = new Set(["identifier", "type_identifier", "primitive_type"]);
const TEXT =
  /_content$|_fragment$|^(?:string_start|jsx_text|regex_\w+|character|format_specifier|preproc_arg)$/;
const WORD = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

export function walk(root: SyntaxNode, start: Place, reader: Reader): void {
  const visit = (node: SyntaxNode, at: Place, isCovered: boolean, isInHeader: boolean): void => {
    const { type, children } = node;
    if (children.length === 0) noteWord(node, at, reader);
    if (!node.named && children.length === 0) return;

    const statement = reader.statements[type];
    if (statement) noteFirst(at.outline.statements, statement, at.lineAt(node.start));
    if (!isCovered && !isInHeader) noteReference(node, at);
    if (node.named) reader.facts[type]?.(node, at);
    if (children.length === 0) return;

    const inner = (node.named && reader.scopes[type]?.(node, at)) || at;
    const staysInHeader = isInHeader || HEADERS.test(type);
    at.ancestors.push(node);
    for (const child of children) visit(child, inner, covers(node, child), staysInHeader);
    at.ancestors.pop();
  };
  visit(root, start, false, false);
}

export function noteFirst(lines: Map<string, number>, name: string, line: number): void {
  if (!lines.has(name)) lines.set(name, line);
}

function noteWord(
  { type, start, end }: SyntaxNode,
  { outline, source, lineAt }: Place,
  reader: Reader,
): void {
  if (type.length === 1) return; // Punctuation.
  const word = source.slice(start, end);
  if (outline.words.has(word) || !WORD.test(word) || TEXT.test(type)) return;
  const isNamesake = type.endsWith("identifier") && reader.softKeywords?.has(word);
  if (!isNamesake) outline.words.set(word, lineAt(start));
}

/** Whether the child is part of the dotted name that its parent was noted as. */
function covers({ type, children }: SyntaxNode, child: SyntaxNode): boolean {
  if (child.type === "method_invocation") return false;
  return JOINS.has(type) || (GENERICS.has(type) && child === children[0]) || type === "method_invocation";
}

function noteReference(node: SyntaxNode, at: Place): void {
  const { type, field } = node;
  if (!NAMES.has(type) && !JOINS.has(type) && !GENERICS.has(type) && type !== "method_invocation") return;
  const parent = at.ancestors.at(-1)?.type ?? "";
  const isApplied = parent === "decorator" || parent === "annotation" || parent === "marker_annotation";
  if (parent === "pair_pattern" || (field && DECLARING_FIELDS.has(field) && !isApplied)) return;

  let role: Reference["role"] = "name";
  if (isApplied || CALLS.has(parent) || type.startsWith("method_")) role = "call";
  else if (field === "type" || parent === "type" || type.includes("type")) role = "type";
  // In a chain over several lines, the last name is the one that is used here.
  const last = type === "method_invocation" ? node.children.at(-2) : node.children.at(-1);
  const line = at.lineAt(last && !GENERICS.has(type) ? last.start : node.start);
  at.outline.references.push({ path: pathOf(node, at.source), role, line, routine: at.routine });
}
