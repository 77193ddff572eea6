/** What `assize.config.yaml` may hold: the options of `score` and of `generate` that say so. */
import { z } from "zod";
import { flagOf, isRecord } from "../../base/text.js";
import { oneOrMore, record, text } from "../../options/kinds.js";
import { longFlag, type Option, type Options } from "../../options/option.js";
import { FORMAT_VERSION_FIELD } from "../../records/read-yaml.js";
import { GENERATE_SECTION } from "../generate/options.js";
import { SCORE_OPTIONS } from "../score/options.js";

export const CONFIG_KEYS: Options = {
  samples: {
    help: "the samples, for a command that names none",
    kind: oneOrMore(text),
    config: { path: "input" },
  },
  ...settingsAmong(SCORE_OPTIONS),
  generate: {
    help: "the settings of generate, which calls other models than the judge",
    kind: record(settingsAmong(GENERATE_SECTION)),
    config: "harmless",
  },
  formatVersion: { kind: { schema: () => FORMAT_VERSION_FIELD }, config: "harmless" },
};

/** Gives the settings under their names in the library. */
export const CONFIG_FILE = z.preprocess(
  (value) => withOptionNames(value, CONFIG_KEYS),
  record(CONFIG_KEYS).schema(z),
);

/** Stored files of format_version 1 may have these keys, and keys in camel case. */
const RENAMED = new Map([
  ["judges", "judge"],
  ["models", "model"],
  ["instructions", "rules"],
]);

function settingsAmong(options: Options): Options {
  const settings = Object.entries(options).flatMap(([name, { config, kind, ...option }]) => {
    const inFile = (typeof config === "object" && config.kind) || kind;
    return config ? [[name, { ...option, config, kind: inFile, isRequired: undefined }]] : [];
  });
  return Object.fromEntries(settings);
}

/** How the manual writes a key: with underscores, or as its flag is written. */
export function spellings(name: string, option: Option): string[] {
  const dashed = [flagOf(name), longFlag(option)?.replace("--no-", "--") ?? []]
    .flat()
    .map((flag) => flag.slice(2));
  return [...new Set(dashed.flatMap((key) => [key.replaceAll("-", "_"), key]))];
}

/** A key that is left empty is not set. */
function withOptionNames(value: unknown, fields: Options | undefined): unknown {
  if (!fields) return value;
  if (Array.isArray(value)) return value.map((item) => withOptionNames(item, fields));
  if (!isRecord(value)) return value;
  const names = new Map(
    Object.entries(fields).flatMap(([name, option]) => spellings(name, option).map((key) => [key, name])),
  );
  const settings = Object.entries(value).flatMap(([key, item]) => {
    const name =
      names.get(key) ?? RENAMED.get(key) ?? key.replace(/[-_][a-z]/g, (at) => at.slice(1).toUpperCase());
    return item === null ? [] : [[name, withOptionNames(item, fields[name]?.kind?.fields)]];
  });
  return Object.fromEntries(settings);
}
