/** The kinds of value that options share. */
import type { ZodNumber } from "zod";
import { commaSeparated } from "../base/lists.js";
import type { Kind, Options, Zod } from "./option.js";

/** Thrown by a `parse`. The command line adds the flag and its text. */
export class BadFlagValue extends Error {}

export function parseNumber(given: string): number {
  const value = Number(given.replace(/^\$/, ""));
  if (given.trim() === "" || !Number.isFinite(value)) throw new BadFlagValue("It must be a number.");
  return value;
}

export const onOff: Kind<boolean> = { schema: (z) => z.boolean() };
export const text: Kind<string> = { schema: (z) => z.string() };
export const someText: Kind<string> = { schema: (z) => z.string().min(1, "must not be empty") };
export const someWords: Kind<string> = { schema: (z) => z.string().regex(/\S/, "must not be empty") };

export const figure: Kind<number> = numeric((z) => z.number("must be a number"));
export const amount: Kind<number> = numeric(notNegative);
export const positive: Kind<number> = numeric(aboveZero);
export const seconds: Kind<number> = numeric((z) =>
  aboveZero(z).max(86_400, "must be at most 86400 seconds"),
);

export function numeric(schema: Kind<number>["schema"]): Kind<number> {
  return { parse: parseNumber, schema };
}

export function notNegative(z: Zod): ZodNumber {
  return z.number("must be a number").min(0, "must not be negative");
}

export function aboveZero(z: Zod): ZodNumber {
  return notNegative(z).positive("must be above 0");
}

export function whole(least: number, most: number = Number.MAX_SAFE_INTEGER): Kind<number> {
  const error = `must be a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}`;
  return numeric((z) => z.int(error).min(least, error).max(most, error));
}

export function oneOf<Name extends string>(names: readonly Name[], error?: string): Kind<Name> {
  const choices = names.length === 2 ? names.join(" or ") : `one of ${names.join(", ")}`;
  return { schema: (z) => z.enum(names, error ?? `must be ${choices}`) };
}

/** Its flag may be repeated. */
export function list<Item>(item: Kind<Item>): Kind<Item[]> {
  return {
    parse: (given, earlier: unknown[] = []) => [...earlier, given],
    schema: (z) => z.array(item.schema(z)),
    isList: true,
    fields: item.fields,
  };
}

/** A list, or a single item in its place. */
export function oneOrMore<Item>(item: Kind<Item>): Kind<Item | Item[]> {
  const items = list(item);
  const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
  return { ...items, schema: (z) => z.preprocess(asList, items.schema(z)).meta({ orOneItem: true }) };
}

/** `oneOrMore`, whose flag also takes several items with commas between them. */
export function withCommas<Item>(item: Kind<Item>): Kind<Item | Item[]> {
  const parseItem = (given: string): unknown => item.parse?.(given, undefined as never) ?? given;
  return {
    ...oneOrMore(item),
    parse: (given, earlier: unknown[] = []) => [...earlier, ...commaSeparated(given).map(parseItem)],
  };
}

/** An object with no other keys than these options' names. */
export function record<Value>(fields: Options): Kind<Value> {
  return {
    fields,
    schema(z) {
      const shape = Object.entries(fields).map(([name, { kind, isRequired }]) => [
        name,
        isRequired ? kind.schema(z) : kind.schema(z).optional(),
      ]);
      return z.strictObject(Object.fromEntries(shape));
    },
  };
}

/** Rows or functions, which the work checks as it uses them. `inFlag` is the form that the flag gives. */
export function unchecked<Value>(inFlag: Kind<unknown> = text): Kind<Value> {
  return { parse: inFlag.parse, schema: (z) => z.unknown() };
}

/** The values of `kind` that meet a further condition. */
export function limited<Value>(
  kind: Kind<Value>,
  holds: (value: Value) => boolean,
  error: string,
): Kind<Value> {
  return { ...kind, schema: (z) => kind.schema(z).refine((value) => holds(value as Value), error) };
}
