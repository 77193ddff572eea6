/** A variable's initial value. Literals are compared by value, and a bare word may be a string or a name. */
import { lookUp } from "../../../syntax/outline/look-up.js";
import type { Value, Variable } from "../../../syntax/outline/outline.js";
import { typeOfValue } from "./evident-type.js";
import { concluded, type Finding, open, type Program, type RuleOf, witnessed } from "./finding.js";
import { matchType } from "./match-type.js";
import { forVariable } from "./variables.js";

const LONGEST_CHAIN = 6;
const NULL = /^(?:null|None|nil|nullptr|NULL)$/;
const NUMBER = /^[-+]?(?:0[xob][\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/i;
const STRING = /^(?:[rbu]|u8|L)?("""|'''|["'`])(.*)\1$/is;
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[-+]?[\w.]+|\S/g;
const EMPTY_CALL = /^(?:list|dict|set|tuple|frozenset|deque|vector|map|string|of|empty(?:List|Map|Set))$/;

/** One spelling for each literal. */
function canonical(text: string): string {
  const string = STRING.exec(text)?.[2];
  if (string !== undefined) return `"${string.replace(/\\(["'])/g, "$1")}"`;
  if (NULL.test(text)) return "null";
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase();
  const digits = text.replace(/(?<=\w)[_'](?=\w)|^([-+]) +/g, "$1");
  const [number] = NUMBER.exec(digits) ?? [];
  if (number && /^[dflnu]*$/i.test(digits.slice(number.length)))
    return /^-?[1-9]\d{15,}$/.test(number) ? number : String(Number(number));
  return text;
}

/** The same for an expression, in which all brackets are alike. */
function canonicalTokens(text: string): string {
  const tokens = (text.match(TOKEN) ?? []).map(canonical).join(" ");
  return tokens.replace(/(?<=^| )[[{(](?= |$)/g, "(").replace(/(?:, )?(?<= )[\]})](?= |$)/g, ")");
}

/** CodeIF puts any value in backticks or single quotes, so `'0'` may mean the number. */
function readingsOf(written: string): string[] {
  const text = written.replace(/^`(.*)`$/s, "$1").trim();
  if (/^'.*'$/s.test(text)) return [canonical(text), canonicalTokens(text.slice(1, -1))];
  const isWord =
    /^\p{L}[\p{L}\p{N}_]*$/u.test(text) && canonical(text) === text && !/^(?:null|true|false)$/.test(text);
  return isWord ? [text, `"${text}"`] : [canonicalTokens(text)];
}

interface Initial {
  value: Value;
  line: number;
}

function initialOf(variable: Variable, { variables }: Program): Initial | undefined {
  const { value, line, role, later } = variable;
  if (value?.text) return { value, line };
  if (value && role !== "field") return undefined;
  const [first] = later;
  if (first && (role === "local" || first.routine?.isConstructor || variable.isConstant)) return first;
  if (value || first || role === "parameter") return undefined;
  const preset = variables.findDefault?.(variable);
  return preset && { value: preset, line };
}

/** `int n{5}`, `string s("a")` and `new String("a")` hold one value. */
function unwrapped(value: Value, type = ""): Value {
  const wrapper =
    value.kind === "collection" ? (value.type ?? type) : (value.type ?? value.path?.join(".") ?? "");
  const [only, second] = value.items ?? [];
  const isScalar =
    /^(?:std(?:::|\.))?(?:string|String|str|u?int\d*|long|float\d*|double|bool|char|size_t|atomic<\w+>)$|^\w+\*$/.test(
      wrapper,
    );
  return only && !second && isScalar && !(value.kind === "new" && wrapper.endsWith("*")) ? only.value : value;
}

/** `undefined` where the value may be the wanted one without looking like it. */
function matches(
  wanted: string,
  initial: Initial,
  type: string | undefined,
  program: Program,
  depth = 0,
): boolean | undefined {
  const value = unwrapped(initial.value, type);
  const emptyKind = /^`?(?:an? )?empty ?([^`]*)/.exec(wanted)?.[1];
  const readings = readingsOf(wanted);
  const elements =
    value.items &&
    `( ${value.items.map(({ key, value }) => `${key ? `${canonicalTokens(key)} : ` : ""}${canonicalTokens(value.text)} `).join(", ")})`;
  const isCollection =
    value.kind === "collection" || value.kind === "new" || EMPTY_CALL.test(value.path?.at(-1) ?? "");
  const actual = value.kind === "literal" ? canonical(value.text) : canonicalTokens(value.text);
  const isOtherDisplay =
    program.variables.bracketsTellType &&
    /^\W?[[{(]/.test(wanted) &&
    value.kind === "collection" &&
    !wanted.slice(0, 2).includes(value.text.charAt(0));

  if (emptyKind !== undefined && (isCollection || value.kind === "literal")) {
    if (actual !== '""' && value.items?.length !== 0) return value.kind === "new" ? undefined : false;
    const types = [type, typeOfValue(value, program)];
    const relations = types.flatMap((each) => (each ? [matchType(emptyKind, each, program)] : []));
    if (!emptyKind || relations.includes("same")) return true;
    return relations.length > 0 && !relations.includes("near") ? false : undefined;
  }
  if (isOtherDisplay && /^[[{(]/.test(value.text)) return false;
  if (readings.includes(actual) || (isCollection && elements && readings.includes(elements))) return true;

  const found = value.kind === "name" ? lookUp(program.outline, value.path ?? [], value.site) : undefined;
  if (found?.rest.length === 0 && found.variable.later.length === 0 && depth < LONGEST_CHAIN) {
    const source = initialOf(found.variable, program);
    if (source) return matches(wanted, source, found.variable.type, program, depth + 1);
  }
  const word = wanted.replace(/^[`'"]+|[`'"]+$/g, "").toLowerCase();
  const isPlain = /^(?:[-+]?[\w.]+|"[^"]*"|\( .*\))$/.test(readings[0] ?? "") && emptyKind === undefined;
  if (!isPlain) return value.kind === "literal" && /^`?new /.test(wanted) ? false : undefined;
  if (value.kind === "literal")
    return actual === `"${word}"` || (actual === "0" && /^null/.test(readings[0] ?? "")) ? undefined : false;
  return isCollection && value.items && !value.text.toLowerCase().includes(word) ? false : undefined;
}

export function checkVariableValue(
  { name, value: wanted }: RuleOf<"variable-value">,
  program: Program,
): Finding {
  return forVariable(name, program, (variable) => {
    const initial = initialOf(variable, program);
    if (!initial)
      return variable.value || variable.later.length > 0
        ? open(`The first value of ${name} is not written out.`, variable.line)
        : concluded(false, `${name} is given no value.`, variable.line);
    const said = `${name} starts as ${initial.value.text.replace(/\s+/g, " ")}`;
    const isMatch = matches(wanted, initial, variable.type, program);
    if (isMatch === undefined) return open(`${said}, which may amount to ${wanted}.`, initial.line);
    return isMatch
      ? witnessed(true, `${said}.`, initial.line)
      : concluded(false, `${said}, not ${wanted}.`, initial.line);
  });
}
