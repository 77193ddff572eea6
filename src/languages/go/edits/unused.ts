/** Go refuses unused variables and imports, so an edit that removes the last use of one must remove it too. */

import type { Node, ParsedProgram } from "../../../syntax/grammar.js";
import { childOf, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import { is, listNodesOfType, perProgram, type ReadProgram } from "../../../syntax/program.js";
import { isWrite, listLocals, resolveName, type Variable } from "../../../syntax/scopes.js";
import { applySplices, erase, replace, type Splice } from "../../../syntax/splice.js";

const MOST_ROUNDS = 8;

const listUnusedVariables = perProgram((program): Variable[] => {
  const isRead = (use: Node) => {
    const operator = childOf(use.parent?.parent, "operator");
    return !isWrite(program, use) || is(use.parent, "update") || (!!operator && operator.type !== "=");
  };
  return listLocals(program).filter(
    ({ kind, binder, uses }) => kind === "local" && binder.type !== "const_spec" && !uses.some(isRead),
  );
});

const listUnusedImports = perProgram((program): Node[] => {
  const qualifiers = program.nodes.filter(
    (node) => (node.field === "operand" || node.field === "package") && !resolveName(program, node),
  );
  const used = new Set(["_", ".", ...qualifiers.map(({ text }) => text)]);
  return listNodesOfType(program, "import_spec").filter(
    (spec) => !used.has(childOf(spec, "name")?.text ?? spec.text.slice(1, -1).split("/").at(-1) ?? ""),
  );
});

/** Without what `parent` used and `edited` does not. Undefined where that cannot be removed cleanly. */
export function withoutUnused(
  parent: ParsedProgram,
  edited: ParsedProgram,
  read: ReadProgram,
): ParsedProgram | undefined {
  const oldVariables = new Set(listUnusedVariables(parent).map(({ name }) => name));
  const oldImports = new Set(listUnusedImports(parent).map(({ text }) => text));
  let program = edited;
  for (let round = 0; round < MOST_ROUNDS && !program.hasError; round++) {
    const variable = listUnusedVariables(program).find(({ name }) => !oldVariables.has(name));
    const imports = listUnusedImports(program).filter(({ text }) => !oldImports.has(text));
    if (!variable && imports.length === 0) return program;
    const splices = variable
      ? variable.uses.map((use) => withoutWrite(program, use))
      : importRemovals(program, imports);
    if (!splices.every((splice) => splice !== undefined)) return undefined;
    program = read(applySplices(program.source, splices));
  }
  return undefined;
}

function importRemovals(program: ParsedProgram, specs: Node[]): Splice[] {
  return specs.map((spec) => {
    const list = spec.parent as Node;
    if (list.type === "import_declaration") return erase(program, list);
    return erase(
      program,
      namedChildren(list).every((each) => specs.includes(each)) ? (list.parent as Node) : spec,
    );
  });
}

function withoutWrite(program: ParsedProgram, use: Node): Splice | undefined {
  const list = use.parent as Node;
  const holder = list.parent as Node;
  const others = (list.type === "var_spec" ? childrenIn(list, "name") : namedChildren(list)).filter(
    (each) => each !== use && each.text !== "_",
  );
  if (holder.type === "type_switch_statement")
    return { start: use.start, end: childOf(holder, "value")?.start ?? use.end, text: "" };
  if (holder.type === "range_clause") {
    if (others.length === 0) return replace(holder, `range ${childOf(holder, "right")?.text}`);
    return list.children[0] === use ? replace(use, "_") : replace(list, others[0]?.text ?? "");
  }
  if (others.length === 0)
    return holder.parent?.type === "statement_list" ? erase(program, holder) : undefined;
  // `:=` needs one name that is new.
  const keepsNewName = others.some((each) => resolveName(program, each)?.declaration === each);
  return holder.type !== "short_var_declaration" || keepsNewName ? replace(use, "_") : undefined;
}
