/** The flags over the configuration file. */
import { fstatSync } from "node:fs";
import { AssizeError } from "../base/errors.js";
import { refuseOverwriting } from "../commands/score/exports/exports.js";
import type { ScoreOptions } from "../commands/score/options.js";
import { readSettingsFile } from "../records/read/decode.js";
import { type Config, loadConfig } from "./config.js";
import type { Call } from "./usage/usage.js";

export interface Invocation extends Call {
  config: Config;
}

/** In a configuration file these are about `score`: its metrics, its scale, its folder and its samples' columns. */
export const OF_SCORE = ["metrics", "failUnder", "out", "columns"];

export async function readInvocation(call: Call): Promise<Invocation> {
  const config = await loadConfig(call.configFile);
  const { problemFile, ...flags } = call.flags;
  if (problemFile) flags.problem = await readSettingsFile(problemFile);
  refuseOverwriting({ ...config.options, ...flags }, [config.path, problemFile, call.dotEnvFile, ".env"]);
  return { ...call, flags, config };
}

/** Those that were named, or else the configuration file's, or else what is piped in. */
export function samplesOf({ words, config, noInput }: Invocation): string[] {
  if (words.length > 0) return words;
  if (config.samples.length > 0) return config.samples;
  // The other device that stands in for a terminal is /dev/null.
  if (process.stdin.isTTY || fstatSync(0).isCharacterDevice()) throw noInput();
  return ["-"];
}

/** `inherited` are those of the configuration file's options that hold for this command. */
export function optionsOf<Options = ScoreOptions>(
  { config, flags }: Invocation,
  inherited = config.options,
): Options {
  return {
    ...inherited,
    // The file's address and price are those of the file's judge, and another provider's key must not go there.
    ...(flags.judge && inherited.judge && { baseUrl: undefined, price: undefined }),
    ...(!flags.judge && withFlagsOverOwnSettings(inherited.judge, flags)),
    ...flags,
    columns: { ...inherited.columns, ...flags.columns },
  };
}

export function checkRulesAreUsed(
  { flags: { rules, judgeOnly } }: Call,
  metrics: ScoreOptions["metrics"],
): void {
  if ((rules || judgeOnly) && !/\binstructions\b/.test(String(metrics)))
    throw new AssizeError(
      `${rules ? "--rules" : "--judge-only"} is for the metric instructions. Add it to -m.`,
    );
}

/** With a single judge in the file, `--base-url` and `--price` can only mean that one. */
function withFlagsOverOwnSettings(
  judges: ScoreOptions["judge"],
  { baseUrl, price }: ScoreOptions,
): ScoreOptions {
  const [judge, ...others] = [judges ?? []].flat();
  if (typeof judge !== "object" || others.length > 0) return {};
  return { judge: { ...judge, baseUrl: baseUrl ?? judge.baseUrl, price: price ?? judge.price } };
}
