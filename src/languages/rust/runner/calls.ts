/** The `main` that gives argument lists to the sample's function. */
import { plainName } from "../../../syntax/names.js";
import { childOf, childOfType, namedChildren, textOf } from "../../../syntax/nodes.js";
import type { SyntaxNode } from "../../../syntax/tree.js";
import { lacksFunction } from "../../parts/runner.js";
import { wordsIn } from "../../shared/names.js";
import { type Item, isFunction, parametersOf } from "./items.js";

interface Found {
  item: Item;
  /** The modules around it, such as "a::b::". */
  path: string;
  /** The `impl` that it is in. */
  holder?: Item;
}

/** What stands for a type parameter, by its bounds. The harness's plain value serves where nothing else is asked for. */
const STAND_INS: [bounds: RegExp, type: string][] = [
  [/\b(?:Into)?Iterator\b|(?:AsRef|AsMut)<\[/, "::std::vec::Vec<_>"],
  [/(?:AsRef|Borrow)<str>|Into<String>|AsRef<Path>/, "::std::string::String"],
  [/(?:Into|From)<f(?:32|64)>|\bFloat\b/, "f64"],
  [/\b(?:Add|Sub|Mul|Div|Rem|Neg|Bit\w+|Sum|Product|(?:Try)?(?:Into|From))(?:Assign|Str)?\b/, "i64"],
  [/(?:)/, "::assize::Value"],
];

/** The ways to write it, best first. */
export function servingMains(code: string, items: Item[], entryPoint: string): string[] {
  const found = findFunction(items, entryPoint);
  // The parser may miss a function in broken code, whose own errors then come first.
  if (!found)
    return [
      `compile_error!(r#"${lacksFunction(entryPoint.replace(/[^\w.:]/g, "")).problem}"#);\nfn main() {}`,
    ];
  const main = `fn main() { ${serving(found, items, code)} }\n`;
  const records = recordsFor(found.item, items, code);
  // A struct with a field that no plain value has can still be shown.
  return records ? [main + records, main] : [main];
}

function functionsIn(items: Item[], path: string, holder?: Item): Found[] {
  const nested = items.flatMap((item) =>
    item.type === "mod_item"
      ? functionsIn(item.inner, `${path}${item.name}::`)
      : functionsIn(item.inner, path, item),
  );
  return [...items.filter(isFunction).map((item) => ({ item, path, holder })), ...nested];
}

function findFunction(items: Item[], entryPoint: string): Found | undefined {
  const [name = "", holder = "Solution"] = entryPoint.split(/\.|::/).reverse();
  const all = functionsIn(items, "").filter(({ item }) => plainName(item.name) === plainName(name));
  const exact = all.filter(({ item }) => item.name === name);
  const candidates = exact.length > 0 ? exact : all;
  return candidates.find((each) => each.holder?.name === holder) ?? candidates[0];
}

function serving({ item, path, holder }: Found, items: Item[], code: string): string {
  const parameters = parametersOf(item);
  // A method of a type from elsewhere, such as `str`, gets its receiver as the first argument.
  const own = parameters[0]?.type === "self_parameter" && holder && newInstance(holder.name, items, code);
  const given = parameters.slice(own ? 1 : 0);
  const names = given.map((_, at) => `assize_${at}`);
  const declared = given.map((parameter, at) => `${names[at]}: ${declaredType(parameter, code)}`);
  const owner = own
    ? `${own}.`
    : holder
      ? `<${path}${holder.name.replace(/<.*/s, typeArguments(holder, code))}>::`
      : `self::${path}`;
  return `::assize::serve!((${declared.join(", ")}) ${owner}${item.name}${typeArguments(item, code)}(${names.join(", ")}))`;
}

function newInstance(name: string, items: Item[], code: string): string | undefined {
  const type = items.find((item) => item.type === "struct_item" && item.name === name);
  if (!type) return undefined;
  const hasNew = items
    .flatMap((item) => (item.name === name ? item.inner : []))
    .some((item) => item.name === "new" && parametersOf(item).length === 0);
  if (hasNew) return `${name}::new()`;
  return /\w/.test(textOf(childOf(type.node, "body"), code)) ? `${name}::default()` : `(${name} {})`;
}

/** The compiler infers it, but for `impl Trait`. */
function declaredType(parameter: SyntaxNode, code: string): string {
  const written = textOf(childOf(parameter, "type"), code);
  const { before, bounds } =
    /^(?<before>&?\s*(?:mut\s+)?\[?)\(?impl\b(?<bounds>.*)/s.exec(written)?.groups ?? {};
  if (before === undefined || bounds === undefined) return "_";
  return `${before}${standIn(bounds)}${before.endsWith("[") ? "]" : ""}`;
}

function typeArguments({ node }: Item, code: string): string {
  const conditions = namedChildren(childOfType(node, "where_clause")).map((each) => textOf(each, code));
  const declared = namedChildren(childOf(node, "type_parameters")).map((each) => textOf(each, code));
  const types = declared
    .filter((text) => !text.startsWith("'"))
    .map((text) => {
      const name = /^\w+/.exec(text)?.[0];
      const bounds = conditions.filter((each) => each.split(":")[0]?.trim() === name);
      return name === "const" ? "_" : standIn([text, ...bounds].join(" "));
    });
  return types.length > 0 ? `::<${types.join(", ")}>` : "";
}

function standIn(bounds: string): string {
  return STAND_INS.find(([pattern]) => pattern.test(bounds))?.[1] as string;
}

/** Teaches the harness the sample's structs and enums that the signature leads to. */
function recordsFor({ node }: Item, items: Item[], code: string): string {
  const types = items.filter(
    (item) => /^(?:struct|enum|type)_item$/.test(item.type) && !childOf(item.node, "type_parameters"),
  );
  const mentioned = wordsIn(code.slice(node.start, childOf(node, "body")?.start));
  const reached: Item[] = [];
  for (const name of mentioned)
    for (const type of types.filter((each) => each.name === name)) {
      reached.push(type);
      for (const word of wordsIn(textOf(type.node, code))) mentioned.add(word);
    }
  return reached.map((type) => recordMacro(type, code)).join("");
}

function recordMacro({ name, node }: Item, code: string): string {
  const body = childOf(node, "body");
  const members = namedChildren(body).filter(({ type }) => /^(?:field_declaration|enum_variant)$/.test(type));
  if (members.length === 0 || members.some((member) => childOf(member, "body"))) return "";
  const names = members.map((member) => textOf(childOf(member, "name"), code));
  return `::assize::${node.type === "enum_item" ? "choice" : "record"}!(${name} { ${names.join(", ")} });\n`;
}
