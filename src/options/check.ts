import { type ZodType, z } from "zod";
import { AssizeError } from "../base/errors.js";
import { without } from "../base/objects.js";
import { flagOf } from "../base/text.js";
import { record } from "./kinds.js";
import { libraryOptions, longFlag, type Options } from "./option.js";

/** Every command takes these, and none is a value to check. */
export const HOOKS = ["signal", "onProgress", "onWarning", "confirm"];

/** A server checks the same options for each request. */
const schemas = new WeakMap<Options, ZodType>();

/** Refuses an option that the command does not declare, and a value that is out of range. */
export function checkOptions(command: string, declared: Options, given: object): void {
  const schema = schemas.get(declared) ?? record(libraryOptions(declared)).schema(z);
  schemas.set(declared, schema);
  const issue = schema.safeParse(without(given, HOOKS)).error?.issues[0];
  if (!issue) return;
  const [name = "", ...inner] = issue.path.map(String);
  const option = declared[name];
  if (!option) throw new AssizeError(`${command}(): ${issue.message}.`);
  const flag = longFlag(option)?.replace("--no-", "--") ?? flagOf(name);
  throw new AssizeError(
    `${[flag, ...inner.filter((key) => !/^\d+$/.test(key))].join(" ")}: ${issue.message}.`,
  );
}
