/** One pass over a tree, which hands each node to its language's reader. */
import { addToGroup } from "../../base/group-by.js";
import type { Node } from "../grammar.js";
import { is } from "../program.js";
import type { Reference } from "./outline.js";
import { isMethodCall, readPath } from "./paths.js";
import { type NameNodes, type Place, siteAt } from "./reader.js";

const DECLARING_FIELDS = new Set(["name", "declarator", "alias", "pattern", "label", "key"]);
const WORD = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

export function walk(start: Place): void {
  const { reader } = start;
  let declaringAround = 0;
  const visit = (node: Node, at: Place): void => {
    const { type, children } = node;
    if (children.length === 0) noteWord(node, at);
    if (!node.named && children.length === 0) return;

    const statement = reader.statements[type];
    if (statement) addToGroup(at.outline.statements, statement, at.lineAt(node.start));
    if (declaringAround === 0 && isReference(node, reader.names)) noteReference(node, at);
    if (node.named) reader.facts[type]?.(node, at);
    if (children.length === 0) return;

    const inner = (node.named && reader.definitions[type]?.(node, at)) || at;
    const declaring = reader.names.declaring?.has(type) ? 1 : 0;
    declaringAround += declaring;
    for (const child of children) visit(child, inner);
    declaringAround -= declaring;
  };
  visit(start.program.root, start);
}

function noteWord({ type, text, start }: Node, { outline, lineAt, reader }: Place): void {
  if (type.length === 1) return; // Punctuation.
  if (!WORD.test(text) || reader.names.text.has(type)) return;
  const isNamesake = type.endsWith("identifier") && reader.softKeywords?.has(text);
  if (!isNamesake) addToGroup(outline.words, text, lineAt(start));
}

/** Whether it uses a name, and is no part of a longer one. */
function isReference(node: Node, { plain, dotted, generic, binding, applying }: NameNodes): boolean {
  const { type, field, parent } = node;
  if (isMethodCall(node)) return true;
  if (!parent || !(plain.has(type) || dotted.has(type) || generic?.has(type))) return false;
  if (dotted.has(parent.type) || binding?.has(parent.type) || isMethodCall(parent)) return false;
  if (generic?.has(parent.type) && node === parent.children[0]) return false;
  return !field || !DECLARING_FIELDS.has(field) || applying?.has(parent.type) === true;
}

function noteReference(node: Node, at: Place): void {
  const { type, field, parent, children } = node;
  const { applying, generic } = at.reader.names;
  const isCalled =
    applying?.has(parent?.type ?? "") ||
    is(parent, "call", "construction") ||
    is(node, "call", "methodReference");
  let role: Reference["role"] = "name";
  if (isCalled) role = "call";
  else if (field === "type" || parent?.type === "type" || type.includes("type")) role = "type";
  // In a chain over several lines, the last name is the one that is used here.
  const last = children.at(isMethodCall(node) ? -2 : -1);
  const line = at.lineAt(last && !generic?.has(type) ? last.start : node.start);
  at.outline.references.push({ path: readPath(node, at), role, line, site: siteAt(node, at) });
}
