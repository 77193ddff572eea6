/** Reads JSON as Python writes it, and Python's own literals, without losing anything. */

import { RowProblem } from "../base/errors.js";
import { MAX_NESTING, rowTooDeep } from "../base/limits.js";
import { complexOfText, floatOfText } from "./number-text.js";
import { endOfString, isEscaped } from "./parse-json.js";
import type { Value } from "./value.js";
import { dictOf, isNumber, itemsOf, setOf } from "./value-parts.js";

const CONSTANTS = new Map<string, Value>([
  ["null", null],
  ["None", null],
  ["true", true],
  ["True", true],
  ["false", false],
  ["False", false],
  ["NaN", Number.NaN],
  ["nan", Number.NaN],
  ["math.nan", Number.NaN],
  ["Infinity", Number.POSITIVE_INFINITY],
  ["inf", Number.POSITIVE_INFINITY],
  ["math.inf", Number.POSITIVE_INFINITY],
]);
const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};
const ESCAPE =
  /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const NUMBER =
  /0[xX][\da-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?\d+)?[jJ]?/y;
const PLAIN_FLOAT = /-?\d+\.\d+(?=[,\]])/y;
const WORD = /[A-Za-z_][\w.]*/y;
/** A double holds every integer of this many digits. */
const SAFE_DIGITS = 15;
const SMALL_INTEGERS = Array.from({ length: 1024 }, (_, at) => BigInt(at));

/** Throws a `RowProblem` that says where the text stops being a literal. As in Python, `1, 2` is a tuple. */
export function parseLiteral(text: string): Value {
  const items = parseArguments(text);
  if (items.length === 0) throw new RowProblem("expected a JSON or Python value, but the text is empty.");
  return items.length === 1 && !text.trimEnd().endsWith(",") ? (items[0] as Value) : { kind: "tuple", items };
}

/** What stands between the brackets of a call. */
export function parseArguments(text: string): Value[] {
  return new Parser(text).items("", 0);
}

class Parser {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Values up to `closer`, which is "" for the end of the text. */
  items(closer: string, depth: number): Value[] {
    const items: Value[] = [];
    while (!this.accept(closer)) {
      items.push(this.value(depth));
      this.endItem(closer);
    }
    return items;
  }

  private value(depth: number): Value {
    if (depth > MAX_NESTING) throw rowTooDeep();
    const next = this.peek();
    if (next === "-" || isDigit(next.charCodeAt(0)))
      return this.smallInteger() ?? this.plainFloat() ?? this.sum(depth);
    if (next === '"' || next === "'") return this.quoted("");
    if (this.accept("[")) return this.items("]", depth + 1);
    if (this.accept("{")) return this.braced(depth + 1);
    if (this.accept("(")) return this.bracketed(depth + 1);
    return next === "+" || next === "." ? this.sum(depth) : this.named(depth + 1);
  }

  private bracketed(depth: number): Value {
    if (this.accept(")")) return { kind: "tuple", items: [] };
    const first = this.value(depth);
    if (this.accept(")")) return first;
    this.endItem(")");
    return { kind: "tuple", items: [first, ...this.items(")", depth)] };
  }

  private braced(depth: number): Value {
    const entries: [Value, Value][] = [];
    while (!this.accept("}")) {
      const key = this.value(depth);
      if (!this.accept(":")) {
        if (entries.length > 0) throw this.unexpected('":"');
        this.endItem("}");
        return setOf([key, ...this.items("}", depth)]);
      }
      entries.push([key, this.value(depth)]);
      this.endItem("}");
    }
    return dictOf(entries);
  }

  /** Most values in a large test are these, so they are read without a pattern or a substring. */
  private smallInteger(): bigint | undefined {
    const { text } = this;
    const start = text[this.at] === "-" ? this.at + 1 : this.at;
    let end = start;
    let size = 0;
    for (let code = text.charCodeAt(end); isDigit(code); code = text.charCodeAt(++end))
      size = size * 10 + code - 48;
    if (end === start || end - start > SAFE_DIGITS || (text[end] !== "," && text[end] !== "]"))
      return undefined;
    const isNegative = start > this.at;
    this.at = end;
    return isNegative ? BigInt(-size) : size < SMALL_INTEGERS.length ? SMALL_INTEGERS[size] : BigInt(size);
  }

  private plainFloat(): number | undefined {
    const token = this.match(PLAIN_FLOAT);
    return token === undefined ? undefined : Number(token);
  }

  /** A number, or a complex one written as `1+2j`. */
  private sum(depth: number): Value {
    const first = this.signed(depth);
    if (typeof first === "object") return { kind: "complex", real: 0, ...first };
    if (this.peek() !== "+" && this.peek() !== "-") return first;
    const start = this.at;
    const second = this.signed(depth);
    if (typeof second === "object") return { kind: "complex", real: Number(first), ...second };
    throw this.unexpected("a plain value", start);
  }

  private signed(depth: number): bigint | number | { imaginary: number } {
    const isNegative = !this.accept("+") && this.accept("-");
    const token = this.match(NUMBER)?.replaceAll("_", "");
    if (token === undefined) {
      const start = this.at;
      const named = this.named(depth + 1);
      if (typeof named !== "number") throw this.unexpected("a number", start);
      return isNegative ? -named : named;
    }
    if (/^0[xob]$/i.test(token)) throw this.unexpected("a digit");
    if (/^(\d+$|0[xob])/i.test(token)) return isNegative ? -BigInt(token) : BigInt(token);
    const size = Number.parseFloat(token) * (isNegative ? -1 : 1);
    return /j$/i.test(token) ? { imaginary: size } : size;
  }

  private named(depth: number): Value {
    const start = this.at;
    const word = this.match(WORD) ?? "";
    const constant = CONSTANTS.get(word);
    if (constant !== undefined) return constant;
    const next = this.text[this.at];
    if ((next === '"' || next === "'") && /^(u|b|r|br|rb)$/i.test(word))
      return this.quoted(word.toLowerCase());
    const made = word && this.accept("(") ? construct(word, this.items(")", depth)) : undefined;
    if (made === undefined) throw this.unexpected("a value", start);
    return made;
  }

  private quoted(prefix: string): Value {
    const { text, at: start } = this;
    const quote = text[start] as string;
    const end = endOfString(text, start, quote);
    if (end - start < 2 || text[end - 1] !== quote || (end === text.length && isEscaped(text, end - 1)))
      throw this.unexpected("a text that closes");
    this.at = end;
    let body = text.slice(start + 1, end - 1);
    if (!prefix.includes("r") && body.includes("\\")) body = unescaped(body, quote, prefix === "b");
    return prefix.includes("b") ? Uint8Array.from(Buffer.from(body, "latin1")) : body;
  }

  private endItem(closer: string): void {
    if (!this.accept(",") && this.peek() !== closer)
      throw this.unexpected(closer ? `"," or "${closer}"` : "the end");
  }

  /** The next character that is not a space, or "" at the end. */
  private peek(): string {
    while (this.at < this.text.length && this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text.charAt(this.at);
  }

  private accept(char: string): boolean {
    if (this.peek() !== char) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp): string | undefined {
    this.peek();
    pattern.lastIndex = this.at;
    const token = pattern.exec(this.text)?.[0];
    this.at += token?.length ?? 0;
    return token;
  }

  private unexpected(wanted: string, at: number = this.at): RowProblem {
    const found = at < this.text.length ? JSON.stringify(this.text.slice(at, at + 20)) : "the end";
    return new RowProblem(
      `expected ${wanted} at character ${at + 1}, but found ${found}. Write JSON or a Python literal.`,
    );
  }
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function unescaped(body: string, quote: string, isBytes: boolean): string {
  return body.replace(ESCAPE, (whole, octal, byte, short, long, other) => {
    // Only JSON escapes a slash; Python would keep the backslash.
    if (other === "/" && quote === '"' && !isBytes) return other;
    if (other !== undefined) return ESCAPES[other] ?? whole;
    if (isBytes && (short ?? long)) return whole;
    return String.fromCodePoint(Number.parseInt(octal ?? byte ?? short ?? long, octal ? 8 : 16));
  });
}

/** The few calls by which Python writes values that have no literal. */
function construct(name: string, args: Value[]): Value | undefined {
  const [first = [], second = 0] = args;

  if (name === "complex" && args.length === 2 && args.every(isNumber))
    return { kind: "complex", real: Number(first), imaginary: Number(second) };
  if (args.length > 1) return undefined;
  if (name === "set" || name === "frozenset") {
    const items = itemsOf(first);
    return items && setOf(items);
  }
  if (typeof first !== "string" && !isNumber(first)) return undefined;
  if (name === "float") return floatOfText(String(first));
  return name === "complex" ? complexOfText(String(first)) : undefined;
}
