import type { Node } from "../../../syntax/grammar.js";
import { childOf, childOfType, childrenIn, namedChildren } from "../../../syntax/nodes.js";
import { findDeclared, findMethod } from "../../../syntax/outline/look-up.js";
import {
  type Routine,
  segmentsOf,
  UNKNOWN,
  type Value,
  type Variable,
} from "../../../syntax/outline/outline.js";
import { readPath } from "../../../syntax/outline/paths.js";
import { type OutlineReader, type Place, siteAt } from "../../../syntax/outline/reader.js";
import {
  addVariable,
  dottedName,
  enterRoutine,
  enterType,
  fieldText,
  noteReturn,
  noteStructure,
  unquoted,
} from "../../../syntax/outline/record.js";
import { readValue } from "../../../syntax/outline/values.js";
import { enclosing, within } from "../../../syntax/program.js";
import { classifyClasses } from "./classes.js";
import { DISPLAYS, NAMES, values } from "./values.js";

const UNPACKING =
  /^(?:pattern_list|tuple_pattern|list_pattern|tuple|list|list_splat_pattern|as_pattern_target)$/;
const DOES_NOTHING = /^(?:pass$|\.\.\.$|[rR]?["']|raise NotImplemented)/;

function bind(target: Node | undefined, value: Value | undefined, at: Place, type?: string): void {
  if (!target) return;
  if (UNPACKING.test(target.type)) {
    const targets = namedChildren(target);
    const items = value?.kind === "collection" && value.items?.length === targets.length ? value.items : [];
    const whole = target.type === "as_pattern_target" ? value : UNKNOWN;
    for (const [index, each] of targets.entries()) bind(each, items[index]?.value ?? whole, at);
  } else if (target.type === "attribute") bindAttribute(target, value, at, type);
  else if (target.type === "identifier") bindName(target, at, { value, type });
}

function bindName(name: Node, at: Place, details: Partial<Variable>): void {
  const { globals, members, locals } = at.outline;
  const declared = findDeclared(name.text, siteAt(name, at));
  let known: Variable | undefined;
  if (at.level === "field") known = members.get(at.type?.name ?? "")?.get(name.text);
  else if (declared && declared.scope !== at.program.root) known = locals.get(declared);
  else known = globals.get(name.text);
  bindVariable(known, name, at, details);
}

function bindAttribute(target: Node, value: Value | undefined, at: Place, type?: string): void {
  const object = fieldText(target, "object") ?? "";
  const name = childOf(target, "attribute");
  const owner = at.type?.name;
  if (!name || !owner || !(object === owner || findMethod(at.routine, object))) return;
  bindVariable(at.outline.members.get(owner)?.get(name.text), name, at, {
    value,
    type,
    role: "field",
    owner,
  });
}

/** The variables of a comprehension and of an `except` end with it, so they are local wherever they stand. */
function bindBriefly(target: Node | undefined, at: Place): void {
  if (!target) return;
  const inner = enterRoutine(target, at);
  for (const name of within(target).filter(({ type }) => type === "identifier"))
    addVariable(name, inner, { value: UNKNOWN });
}

/** The first binding defines the variable. */
function bindVariable(known: Variable | undefined, name: Node, at: Place, details: Partial<Variable>): void {
  const isConstant = /^["']?(?:\w+\.)?Final\b/.test(details.type ?? "");
  // By itself, `Final` leaves the type to the value.
  const type = /^(?:typing\.)?Final$/.test(details.type ?? "") ? undefined : details.type;
  if (!known || (known.role === "parameter" && details.value?.text)) {
    addVariable(name, at, { ...details, type, isConstant });
    return;
  }
  known.isConstant ||= isConstant;
  known.type ??= type;
  if (!details.value || known.role === "parameter") return;
  const binding = { value: details.value, line: at.lineAt(name.start), routine: at.routine };
  // A function above may have bound it through `global`, but a line of the module runs first.
  const isFirst = !known.value || (known.role === "global" && known.routine && !at.routine);
  if (isFirst && known.value)
    known.later.push({ value: known.value, line: known.line, routine: known.routine });
  if (isFirst) Object.assign(known, binding);
  else known.later.push(binding);
}

function noteAssignment(node: Node, at: Place): void {
  let right = childOf(node, "right");
  while (right?.type === "assignment") right = childOf(right, "right");
  const value = right && readValue(right, at);
  const left = childOf(node, "left");
  const maker = value?.path?.at(-1) ?? "";
  if (left && value?.kind === "call" && /^(?:(?:Int|Str)?Enum|(?:Int)?Flag|namedtuple)$/.test(maker))
    enterType(left, at, { kind: maker === "namedtuple" ? "class" : "enum" });
  else bind(left, value, at, fieldText(node, "type"));
}

/** `global x` makes a global, even if nothing assigns to it. */
function noteGlobals(node: Node, at: Place): void {
  for (const name of at.routine ? namedChildren(node) : [])
    if (!at.outline.globals.has(name.text)) addVariable(name, at, { role: "global", routine: undefined });
}

function decoratorsOf(node: Node, at: Place): string[] {
  const parent = node.parent;
  if (parent?.type !== "decorated_definition") return [];
  const decorators = parent.children.filter(({ type }) => type === "decorator");
  return decorators.map((decorator) => readPath(namedChildren(decorator)[0], at).at(-1) ?? "");
}

function parametersOf(node: Node, _at: Place): Routine["parameters"] {
  return namedChildren(childOf(node, "parameters"))
    .filter(({ type }) => !type.endsWith("separator"))
    .map((each) => ({
      name: /[^\s*:=]+/.exec(each.text)?.[0] ?? "",
      type: fieldText(each, "type"),
    }));
}

function enterFunction(node: Node, at: Place): Place {
  const name = fieldText(node, "name");
  const decorators = decoratorsOf(node, at);
  const parameters = parametersOf(node, at);
  const first = namedChildren(childOf(node, "parameters"))[0]?.text ?? "";
  const isMethod = at.level === "field" && !decorators.includes("staticmethod") && !first.startsWith("*");
  const hasReceiver = isMethod || /^(?:self|cls)$/.test(parameters[0]?.name ?? "");
  const body = namedChildren(childOf(node, "body"));
  return enterRoutine(node, at, {
    name,
    receiver: hasReceiver ? parameters[0]?.name : undefined,
    parameters: parameters.slice(hasReceiver ? 1 : 0),
    returns: fieldText(node, "return_type"),
    hasBody: !decorators.includes("overload"),
    isConstructor: name === "__init__",
    overrides: decorators.includes("override"),
    isProperty: decorators.some((each) => /property$|^setter$|^deleter$/.test(each)),
    isAbstract: decorators.includes("abstractmethod") || body.every((each) => DOES_NOTHING.test(each.text)),
  });
}

function enterClass(node: Node, at: Place): Place {
  const bases = namedChildren(childOf(node, "superclasses")).map((base) =>
    dottedName(base.type === "keyword_argument" ? childOf(base, "value") : base, at),
  );
  return enterType(childOf(node, "name") ?? node, at, { bases });
}

function noteImport(node: Node, at: Place): void {
  const line = at.lineAt(node.start);
  const from = node.type === "future_import_statement" ? "__future__" : fieldText(node, "module_name");
  // A relative import is the program's own, whatever it is called.
  const module = [...(from?.startsWith(".") ? ["."] : []), ...segmentsOf(from ?? "")];
  if (childOfType(node, "wildcard_import")) at.outline.imports.push({ line, path: module, isStar: true });
  for (const item of childrenIn(node, "name")) {
    const path = [...module, ...segmentsOf((childOf(item, "name") ?? item).text)];
    const alias = fieldText(item, "alias");
    const bound = alias || from ? path : path.slice(0, 1);
    at.outline.imports.push({ line, path, binding: { name: alias ?? bound.at(-1) ?? "", path: bound } });
  }
}

function noteDynamicImport(node: Node, at: Place): void {
  if (!/^(?:__import__|(?:importlib\.)?import_module)$/.test(fieldText(node, "function") ?? "")) return;
  const [module] = namedChildren(childOf(node, "arguments"));
  if (module?.type === "string")
    at.outline.imports.push({ line: at.lineAt(node.start), path: segmentsOf(unquoted(module)) });
}

function noteDisplay(node: Node, at: Place): void {
  // `Callable[[int], str]` makes no list.
  if (!enclosing(node, "annotation")) noteStructure(DISPLAYS.get(node.type) ?? "")(node, at);
}

/** `return a, b` makes a tuple. `a, b = b, a` does so in name only. */
function noteBareTuple(node: Node, at: Place): void {
  const isUnpacked = UNPACKING.test(childOf(node.parent, "left")?.type ?? "");
  if (!isUnpacked && node.parent?.type !== "delete_statement") noteStructure("tuple")(node, at);
}

function noteCallOf(name: string): (node: Node, at: Place) => void {
  return (node, at) =>
    at.outline.references.push({
      path: [name],
      role: "call",
      line: at.lineAt(node.start),
      site: siteAt(node, at),
    });
}

const bindLeft = (node: Node, at: Place): void => bind(childOf(node, "left"), UNKNOWN, at);

export const outline: OutlineReader = {
  names: NAMES,
  values,
  definitions: {
    function_definition: enterFunction,
    lambda: (node, at) => enterRoutine(node, at, { parameters: parametersOf(node, at) }),
    class_definition: enterClass,
  },
  facts: {
    ...Object.fromEntries([...DISPLAYS.keys()].map((type) => [type, noteDisplay])),
    expression_list: noteBareTuple,
    assignment: noteAssignment,
    augmented_assignment: bindLeft,
    for_statement: bindLeft,
    for_in_clause: (node, at) => bindBriefly(childOf(node, "left"), at),
    named_expression: (node, at) => bind(childOf(node, "name"), readValue(childOf(node, "value"), at), at),
    as_pattern: (node, at) => {
      const target = childOf(node, "alias");
      if (node.parent?.type === "with_item") bind(target, readValue(node.children[0], at), at);
      else if (node.parent?.type !== "case_pattern") bindBriefly(target, at);
    },
    global_statement: noteGlobals,
    return_statement: noteReturn,
    yield: (_, at) => at.routine?.results.push({ text: "", kind: "other", type: "Generator" }),
    type_alias_statement: (node, at) =>
      enterType(childOf(node, "left") ?? node, at, { kind: "alias", target: fieldText(node, "right") }),
    import_statement: noteImport,
    import_from_statement: noteImport,
    future_import_statement: noteImport,
    call: noteDynamicImport,
    // Python 2's forms of the two calls.
    print_statement: noteCallOf("print"),
    exec_statement: noteCallOf("exec"),
  },
  statements: {
    for_statement: "for",
    for_in_clause: "for",
    while_statement: "while",
    if_statement: "if",
    match_statement: "switch",
  },
  softKeywords: new Set(["match", "case"]),
  finish: classifyClasses,
};
