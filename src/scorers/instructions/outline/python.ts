import { childOf, childOfType, childrenIn, namedChildren, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { GLOBAL, type Routine, segmentsOf, UNKNOWN, type Value, type Variable } from "./outline.js";
import { pathOf } from "./paths.js";
import { classifyPythonClasses } from "./python-classes.js";
import {
  addVariable,
  dottedName,
  enterRoutine,
  enterType,
  fieldText,
  noteReturn,
  noteStructure,
  scopeOf,
  statementsOfBody,
  unquoted,
} from "./record.js";
import { DISPLAYS, readValue } from "./values.js";
import type { Place, Reader } from "./walk.js";

const UNPACKING =
  /^(?:pattern_list|tuple_pattern|list_pattern|tuple|list|list_splat_pattern|as_pattern_target)$/;
const DOES_NOTHING = /^(?:pass$|\.\.\.$|[rR]?["']|raise NotImplemented)/;

function bind(target: SyntaxNode | undefined, value: Value | undefined, at: Place, type?: string): void {
  if (!target) return;
  if (UNPACKING.test(target.type)) {
    const targets = namedChildren(target);
    const items = value?.kind === "collection" && value.items?.length === targets.length ? value.items : [];
    const whole = target.type === "as_pattern_target" ? value : UNKNOWN;
    for (const [index, each] of targets.entries()) bind(each, items[index]?.value ?? whole, at);
  } else if (target.type === "attribute") bindAttribute(target, value, at, type);
  else if (target.type === "identifier") {
    const key = at.level === "field" ? at.type?.name : at.routine;
    bindIn(scopeOf(at, key ?? GLOBAL), target, at, { value, type });
  }
}

function bindAttribute(target: SyntaxNode, value: Value | undefined, at: Place, type?: string): void {
  const object = fieldText(target, "object", at);
  const name = childOf(target, "attribute");
  const owner = at.type?.name;
  let method = at.routine;
  while (method && method.receiver !== object) method = method.outer;
  if (name && owner && (method || object === owner))
    bindIn(scopeOf(at, owner), name, at, { value, type, role: "field", owner });
}

/** The first binding in a scope defines the variable. */
function bindIn(scope: Map<string, Variable>, name: SyntaxNode, at: Place, details: Partial<Variable>): void {
  const known = scope.get(textOf(name, at.source));
  const isConstant = /^["']?(?:\w+\.)?Final\b/.test(details.type ?? "");
  if (!known || (known.role === "parameter" && details.value?.text)) {
    addVariable(name, at, { ...details, isConstant });
    return;
  }
  known.isConstant ||= isConstant;
  known.type ??= details.type;
  if (!details.value || known.role === "parameter") return;
  const binding = { value: details.value, line: at.lineAt(name.start), routine: at.routine };
  // A function above may have bound it through `global`, but a line of the module runs first.
  const isFirst = !known.value || (known.role === "global" && known.routine && !at.routine);
  if (isFirst && known.value)
    known.later.push({ value: known.value, line: known.line, routine: known.routine });
  if (isFirst) Object.assign(known, binding);
  else known.later.push(binding);
}

function noteAssignment(node: SyntaxNode, at: Place): void {
  let right = childOf(node, "right");
  while (right?.type === "assignment") right = childOf(right, "right");
  const value = right && readValue(right, at);
  const left = childOf(node, "left");
  const maker = value?.path?.at(-1) ?? "";
  if (left && value?.kind === "call" && /^(?:(?:Int|Str)?Enum|(?:Int)?Flag|namedtuple)$/.test(maker))
    enterType(left, at, { kind: maker === "namedtuple" ? "class" : "enum" });
  else bind(left, value, at, fieldText(node, "type", at));
}

/** After `global x` or `nonlocal x`, the routine's `x` is the outer one. */
function noteOuterNames(node: SyntaxNode, at: Place): void {
  if (!at.routine) return;
  const isGlobal = node.type === "global_statement";
  for (const name of namedChildren(node)) {
    const text = textOf(name, at.source);
    const outer = scopeOf(at, isGlobal ? GLOBAL : (at.routine.outer ?? GLOBAL)).get(text);
    const variable = outer ?? addVariable(name, at, isGlobal ? { role: "global", routine: undefined } : {});
    scopeOf(at, at.routine).set(text, variable);
  }
}

function decoratorsOf(at: Place): string[] {
  const parent = at.ancestors.at(-1);
  if (parent?.type !== "decorated_definition") return [];
  const decorators = parent.children.filter(({ type }) => type === "decorator");
  return decorators.map((decorator) => pathOf(namedChildren(decorator)[0], at.source).at(-1) ?? "");
}

function parametersOf(node: SyntaxNode, at: Place): Routine["parameters"] {
  return namedChildren(childOf(node, "parameters"))
    .filter(({ type }) => !type.endsWith("separator"))
    .map((each) => ({
      name: /[^\s*:=]+/.exec(textOf(each, at.source))?.[0] ?? "",
      type: fieldText(each, "type", at),
    }));
}

function enterFunction(node: SyntaxNode, at: Place): Place {
  const name = fieldText(node, "name", at);
  const decorators = decoratorsOf(at);
  const parameters = parametersOf(node, at);
  const first = textOf(namedChildren(childOf(node, "parameters"))[0], at.source);
  const isMethod = at.level === "field" && !decorators.includes("staticmethod") && !first.startsWith("*");
  const hasReceiver = isMethod || /^(?:self|cls)$/.test(parameters[0]?.name ?? "");
  const body = statementsOfBody(childOf(node, "body"));
  return enterRoutine(node, at, {
    name,
    receiver: hasReceiver ? parameters[0]?.name : undefined,
    parameters: parameters.slice(hasReceiver ? 1 : 0),
    returns: fieldText(node, "return_type", at),
    hasBody: !decorators.includes("overload"),
    isConstructor: name === "__init__",
    overrides: decorators.includes("override"),
    isProperty: decorators.some((each) => /property$|^setter$|^deleter$/.test(each)),
    isAbstract:
      decorators.includes("abstractmethod") ||
      body.every((each) => DOES_NOTHING.test(textOf(each, at.source))),
  });
}

function enterClass(node: SyntaxNode, at: Place): Place {
  const bases = namedChildren(childOf(node, "superclasses")).map((base) =>
    dottedName(base.type === "keyword_argument" ? childOf(base, "value") : base, at),
  );
  return enterType(childOf(node, "name") ?? node, at, { bases });
}

function noteImport(node: SyntaxNode, at: Place): void {
  const line = at.lineAt(node.start);
  const from = node.type === "future_import_statement" ? "__future__" : fieldText(node, "module_name", at);
  // A relative import is the program's own, whatever it is called.
  const module = [...(from?.startsWith(".") ? ["."] : []), ...segmentsOf(from ?? "")];
  if (childOfType(node, "wildcard_import")) at.outline.imports.push({ line, path: module, isStar: true });
  for (const item of childrenIn(node, "name")) {
    const path = [...module, ...segmentsOf(textOf(childOf(item, "name") ?? item, at.source))];
    const alias = fieldText(item, "alias", at);
    const bound = alias || from ? path : path.slice(0, 1);
    at.outline.imports.push({ line, path, binding: { name: alias ?? bound.at(-1) ?? "", path: bound } });
  }
}

function noteDynamicImport(node: SyntaxNode, at: Place): void {
  if (!/^(?:__import__|(?:importlib\.)?import_module)$/.test(fieldText(node, "function", at) ?? "")) return;
  const [module] = namedChildren(childOf(node, "arguments"));
  if (module?.type === "string")
    at.outline.imports.push({ line: at.lineAt(node.start), path: segmentsOf(unquoted(module, at)) });
}

function noteDisplay(node: SyntaxNode, at: Place): void {
  // `Callable[[int], str]` makes no list.
  if (!at.ancestors.some(({ type }) => type === "type"))
    noteStructure(DISPLAYS.get(node.type) ?? "")(node, at);
}

/** `return a, b` makes a tuple. `a, b = b, a` does so in name only. */
function noteBareTuple(node: SyntaxNode, at: Place): void {
  const isUnpacked = UNPACKING.test(childOf(at.ancestors.at(-1), "left")?.type ?? "");
  if (!isUnpacked && at.ancestors.at(-1)?.type !== "delete_statement") noteStructure("tuple")(node, at);
}

function noteCallOf(name: string): (node: SyntaxNode, at: Place) => void {
  return (node, { outline, lineAt, routine }) =>
    outline.references.push({ path: [name], role: "call", line: lineAt(node.start), routine });
}

const bindLeft = (node: SyntaxNode, at: Place): void => bind(childOf(node, "left"), UNKNOWN, at);

export const PYTHON: Reader = {
  scopes: {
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
    // A comprehension's variables are its own.
    for_in_clause: (node, at) => bindLeft(node, enterRoutine(node, at)),
    named_expression: (node, at) => bind(childOf(node, "name"), readValue(childOf(node, "value"), at), at),
    as_pattern: (node, at) => {
      const isWith = at.ancestors.at(-1)?.type === "with_item";
      const value = isWith ? readValue(node.children[0], at) : UNKNOWN;
      bind(childOf(node, "alias"), value, isWith ? at : enterRoutine(node, at));
    },
    global_statement: noteOuterNames,
    nonlocal_statement: noteOuterNames,
    return_statement: noteReturn,
    yield: (_, at) => at.routine?.results.push({ text: "", kind: "other", type: "Generator" }),
    type_alias_statement: (node, at) =>
      enterType(childOf(node, "left") ?? node, at, { kind: "alias", target: fieldText(node, "right", at) }),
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
  finish: classifyPythonClasses,
};
