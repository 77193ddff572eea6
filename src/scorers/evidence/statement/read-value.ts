/** Reads a value in the notation of any of the languages, from the middle of a text. */
import { RowProblem } from "../../../base/errors.js";
import { parseLiteral } from "../../../values/literal.js";
import type { Value } from "../../../values/value.js";
import { isKind, isNumber } from "../../../values/value-parts.js";
import { calculate } from "./arithmetic.js";
import { constantNamed, constructed } from "./constructors.js";

export interface Read<T> {
  value: T;
  end: number;
}

export interface Argument {
  name?: string;
  value: Value;
}

export interface Notation {
  /** Whatever is not quoted or bracketed is a text. */
  hasBareWords?: boolean;
  variables?: Map<string, Value>;
}

const MOST_DEPTH = 60;
const MOST_CHARACTERS = 20_000;
const UNREADABLE = new Error("not a value");
const TYPE_ARGUMENTS = "(?:<[\\w:<>,.?[\\] ]{0,200}>)?";
const STRING = /[bru]?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/y;
const CURLY_STRING = /[“”][^“”"\n]*[“”"]|[‘’][^‘’'\n]*[‘’']/y;
const NUMBER =
  /(?:0x[\da-f]+|0b[01]+|0o[0-7]+|(?:\d+(?:_\d+)*(?:\.\d+|\.(?=[,\])]))?|\.\d+)(?:e[-+]?\d+)?)/iy;
/** A date, a range or a telephone number that lost its quotes, and no subtraction or division. */
const JOINED_DIGITS = /(?<![*^] ?)\d+(?:-\d+|\/\d+\/\d+)(?![\d.]* ?[*=])/y;
const CAST = /\((?:unsigned |long |std::)*(?:int|long|short|float|double|char|string|Object)\)/y;
/** What stands before the braces of a Go or Java literal. */
const LITERAL_TYPE =
  /(?:(?:\[\d*\]|\[\.\.\.\]|map\[[\w{}]+\])+(?:interface ?\{\}|\w+)|new \w+(?: ?\[\])+) ?(?=\{)/y;
const NAME = new RegExp(
  `(?:new )?[A-Za-z_]\\w*(?:(?:::|\\.${TYPE_ARGUMENTS})[A-Za-z_]\\w*)*${TYPE_ARGUMENTS}`,
  "y",
);
/** From the loosest to the tightest. An operator has the same space on both sides, so `1 -2` is two numbers. */
const OPERATORS = [
  /[-+](?=[\d(.])| [-+] (?=[-\d(.])/y,
  /[*/×](?=[-\d(.])| [*/×] (?=[-\d(.])/y,
  / ?\*\* ?(?=\d)/y,
];

export function valueAt(text: string, at: number, notation: Notation = {}): Read<Value> | undefined {
  return attempt(text, at, notation, (reader) => reader.value(0));
}

/** `at` is just after a call's opening bracket. */
export function argumentsAt(text: string, at: number, notation: Notation = {}): Read<Argument[]> | undefined {
  return attempt(text, at, notation, (reader) => reader.arguments());
}

function attempt<T>(
  text: string,
  at: number,
  notation: Notation,
  read: (reader: Reader) => T,
): Read<T> | undefined {
  const reader = new Reader(text.slice(at, at + MOST_CHARACTERS), notation);
  try {
    const value = read(reader);
    return reader.at < MOST_CHARACTERS ? { value, end: at + reader.at } : undefined;
  } catch (error) {
    if (error === UNREADABLE || error instanceof RowProblem) return undefined;
    throw error;
  }
}

function must<T>(found: T | undefined): T {
  if (found === undefined) throw UNREADABLE;
  return found;
}

class Reader {
  at = 0;

  constructor(
    private readonly text: string,
    private readonly notation: Notation,
  ) {}

  arguments(): Argument[] {
    return this.separated(")", () => {
      const name = this.take(/[A-Za-z_]\w*(?= ?[=:][^=:])/y);
      if (name) this.take(/ ?[=:]/y);
      return { name, value: this.value(0) };
    });
  }

  value(depth: number, level = 0): Value {
    if (depth > MOST_DEPTH) throw UNREADABLE;
    const operators = OPERATORS[level];
    if (!operators) return this.single(depth + 1);
    let value = this.value(depth, level + 1);
    while (isNumber(value)) {
      const operator = this.take(operators)?.trim().replace("×", "*");
      if (!operator) break;
      // `-2 ** 2` is negative in Python and an error in JavaScript.
      if (operator === "**" && value < 0) throw UNREADABLE;
      value = must(calculate(value, operator, this.value(depth + 1, Math.min(level + 1, 2))));
    }
    return value;
  }

  private single(depth: number): Value {
    this.take(/\s+/y);
    const quoted = this.take(STRING);
    if (quoted) return parseLiteral(quoted);
    const curly = this.take(CURLY_STRING);
    if (curly) return curly.slice(1, -1);
    if (this.take(CAST)) return this.value(depth, OPERATORS.length);
    const literalType = this.take(LITERAL_TYPE);
    if (literalType) return this.typed(literalType.startsWith("map"), depth);
    if (this.take(/\[/y)) return this.items("]", depth);
    if (this.take(/\{/y)) return this.braced(depth);
    if (this.take(/\(/y)) return this.bracketed(depth);
    if (this.notation.hasBareWords) return must(this.take(/[^,()[\]{}"'\n]+/y)).trim();
    const sign = this.take(/[-−+](?![-−+])/y);
    if (sign) {
      const size = this.value(depth, OPERATORS.length);
      return isNumber(size) ? (sign === "+" ? size : -size) : must<Value>(undefined);
    }
    const number = this.number();
    return number === undefined ? this.named(depth) : number;
  }

  private number(): Value | undefined {
    if (this.take(JOINED_DIGITS)) throw UNREADABLE;
    const token = this.take(NUMBER)?.replaceAll("_", "");
    if (token === undefined) return undefined;
    // Octal in some languages, and often a text of digits that lost its quotes.
    if (/^0\d/.test(token)) throw UNREADABLE;
    if (this.take(/j\b/y)) return { kind: "complex", real: 0, imaginary: Number(token) };
    const isFloat = this.take(/(?:[fd]|u?ll?|u|n)\b/iy)?.match(/[fd]/i) || !/^(?:\d+$|0[xob])/i.test(token);
    return isFloat ? Number(token) : BigInt(token);
  }

  private named(depth: number): Value {
    const name = must(this.take(NAME)).replace(/^new |std::|boost::|java\.util\.|<.*>/g, "");
    if (this.take(/\(/y)) return must(constructed(name, this.items(")", depth)));
    if (this.take(/\{/y)) return must(constructed(name, [this.braced(depth)]));
    if (name === "Optional" && this.take(/\[/y)) return must(this.items("]", depth)[0]);
    const { variables } = this.notation;
    return must(variables?.has(name) ? variables.get(name) : constantNamed(name));
  }

  private typed(isMap: boolean, depth: number): Value {
    this.take(/\{/y);
    const value = this.braced(depth);
    return isMap ? value : isKind(value, "set") ? value.items : [];
  }

  private bracketed(depth: number): Value {
    const items = this.items(")", depth);
    const hasComma = /,\s*\)$/.test(this.text.slice(Math.max(0, this.at - 20), this.at));
    return items.length === 1 && !hasComma ? (items[0] as Value) : { kind: "tuple", items };
  }

  /** A "set" keeps its order and its repeats, since it may be a list in braces. */
  private braced(depth: number): Value {
    const rows = this.separated("}", () => {
      const word = this.take(/(?!(?:True|False|None)\b)[A-Za-z_$][\w$]*(?= ?(?::[^:]|=))/y);
      const key = word ?? this.value(depth);
      return this.take(/\s*(?::|=>?)/y) ? [key, this.value(depth)] : [key];
    });
    if (rows.every((row) => row.length === 2)) return { kind: "dict", entries: rows as [Value, Value][] };
    if (rows.some((row) => row.length === 2)) throw UNREADABLE;
    return { kind: "set", items: rows.map(([item]) => item as Value) };
  }

  private items(closer: string, depth: number): Value[] {
    return this.separated(closer, () => this.value(depth));
  }

  private separated<T>(closer: string, read: () => T): T[] {
    const items: T[] = [];
    for (this.take(/\s+/y); this.text[this.at] !== closer; this.take(/\s+/y)) {
      items.push(read());
      this.take(/\s+/y);
      if (!this.take(/,/y) && this.text[this.at] !== closer) throw UNREADABLE;
    }
    this.at++;
    return items;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const token = pattern.exec(this.text)?.[0];
    this.at += token?.length ?? 0;
    return token;
  }
}
