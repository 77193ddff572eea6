/** The flags over the configuration file. */

import { fstatSync } from "node:fs";
import { only } from "../../base/objects.js";
import { CALLS } from "../../models/options.js";
import { isOwnModel } from "../../models/own.js";
import { except, type Flags, libraryOptions, type Options, type Values } from "../../options/option.js";
import { CHOICE, WORK } from "../../runs/options.js";
import { RUNNING } from "../../scorers/tests/options.js";
import type { Call, Config } from "./command.js";
import { READING, type RunOptions } from "./options.js";

/** In a configuration file these are about `score`: its metrics, its scale, its folder and its samples' columns. */
export const OF_SCORE = ["metrics", "failUnder", "out", "columns"];

/** The settings that hold whatever a command does. The others are the judge's, or a score's. */
export const OF_ANY_JOB = Object.keys({
  ...except(RUNNING, "k", "testDetails"),
  ...WORK,
  ...except(CALLS, "price", "retryUnscored"),
  maxRowMib: READING.maxRowMib,
  seed: CHOICE.seed,
});

/** A file's address, headers and price go with the file's model, and no secret may pass between providers. */
export const NOT_FOR_OTHER_MODELS = { baseUrl: undefined, headers: undefined, price: undefined };

/** Those that were named, or else the configuration file's, or else what is piped in. */
export function samplesToRead({ words, noInput }: Pick<Call, "words" | "noInput">, config: Config): string[] {
  if (words.length > 0) return words;
  if (config.samples.length > 0) return config.samples;
  // The other device that stands in for a terminal is /dev/null.
  if (process.stdin.isTTY || fstatSync(0).isCharacterDevice()) throw noInput();
  return ["-"];
}

/** The library's options for a call. Settings and flags that the library does not take for this command are left out. */
export function flagsOverSettings<Declared extends Options>(
  declared: Declared,
  given: NoInfer<Flags<Declared>>,
  settings: object,
): Values<Declared> {
  const [flags, inherited] = [given, settings] as [RunOptions, RunOptions];
  const all = {
    ...inherited,
    ...(flags.judge && inherited.judge && NOT_FOR_OTHER_MODELS),
    ...(!flags.judge && withFlagsOverOwnSettings(inherited.judge, flags)),
    ...flags,
    columns: { ...inherited.columns, ...flags.columns },
  };
  return only(all, Object.keys(libraryOptions(declared))) as Values<Declared>;
}

/** With a single judge in the file, `--base-url` and `--price` can only mean that one. */
function withFlagsOverOwnSettings(judges: RunOptions["judge"], { baseUrl, price }: RunOptions): RunOptions {
  const [judge, ...others] = [judges ?? []].flat();
  if (typeof judge !== "object" || isOwnModel(judge) || others.length > 0) return {};
  return { judge: { ...judge, baseUrl: baseUrl ?? judge.baseUrl, price: price ?? judge.price } };
}
