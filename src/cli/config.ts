/** `assize.config.yaml`. Only the command reads it; the library takes what it is given. */

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { isRecord } from "../base/text.js";
import { GENERATE_SETTINGS } from "../commands/generate/options.js";
import type { ScoreOptions } from "../commands/score/options.js";
import { SETTINGS } from "../commands/shared/settings.js";
import { CONFIG_FILES, foundFile } from "../commands/trust/trust.js";
import { namesDataset } from "../datasets/catalogue.js";
import { readSettingsFile } from "../records/read/decode.js";
import { FORMAT_VERSION_FIELD, readYaml } from "../records/read-yaml.js";
import { checkLimitNames, type Limits, limitFor } from "../runs/limits-by-metric.js";
import { builtInMetrics } from "../scorers/built-in.js";
import { risksOf } from "./config-risks.js";
import { requireTrust } from "./require-trust.js";

export const OTHER_KEYS: Record<string, string> = {
  metric: "metrics",
  judges: "judge",
  models: "model",
  column: "columns",
  library: "libraries",
  instructions: "rules",
};

/** The settings that hold whatever a command does. The others are the judge's, or a score's. */
export const OF_ANY_JOB =
  `libraries baseOnly minTimeLimit gtTimeLimitFactor suiteTimeLimit maxMemoryMib maxRowMib
  concurrency queue rpm retries timeout maxCost dryRun cache cacheDir seed`.split(/\s+/);
/** Those that describe the file's own samples. */
export const OF_ITS_SAMPLES = "tasks problem language columns encoding sheet skipInvalid sample limit".split(
  " ",
);

export const FILE = z.preprocess(
  (value) => {
    const config = camelKeys(value);
    if (!isRecord(config)) return config;
    const generate = camelKeys(config.generate);
    return {
      ...withModelKeys(config, "judge"),
      ...(isRecord(generate) && {
        generate: { ...withModelKeys(generate, "model"), coder: camelKeys(generate.coder) },
      }),
    };
  },
  SETTINGS.extend({
    formatVersion: FORMAT_VERSION_FIELD,
    // The file may have come with a downloaded folder, along with the samples that it would set free.
    sandbox: z.literal(true, "a file cannot turn the sandbox off; only the flag --no-sandbox can").optional(),
    generate: GENERATE_SETTINGS.optional(),
    samples: z.union([z.string(), z.array(z.string())]).optional(),
  }),
);

function withModelKeys(settings: Record<string, unknown>, key: string): Record<string, unknown> {
  return settings[key] === undefined
    ? settings
    : { ...settings, [key]: [settings[key]].flat().map(camelKeys) };
}

/** Keys may be written as the flags are (`base-url`), or as `base_url` or `baseUrl`. A key left empty is not set. */
function camelKeys(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const camel = (key: string): string =>
    Object.hasOwn(OTHER_KEYS, key)
      ? (OTHER_KEYS[key] as string)
      : key.replace(/[-_]([a-z])/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === null ? [] : [[camel(key), item]])),
  );
}

export interface Config {
  path?: string;
  samples: string[];
  options: ScoreOptions;
  /** The settings of `generate`, kept apart since it calls other models than the judge. `template` is a path. */
  generate?: z.infer<typeof GENERATE_SETTINGS>;
}

/** A file that was named is followed as it is. One that was only found must be harmless, or trusted. */
export async function loadConfig(named: string | undefined): Promise<Config> {
  if (named !== undefined) return readConfig(named);
  const path = foundFile(CONFIG_FILES);
  if (path === undefined) return { samples: [], options: {} };
  const [text, config] = [await readSettingsFile(path), await readConfig(path)];
  const { samples, options, generate } = config;
  await requireTrust({ path, text, flag: "--config", risks: risksOf({ samples, ...options, generate }) });
  return config;
}

async function readConfig(path: string): Promise<Config> {
  const { formatVersion: _version, samples = [], generate, ...options } = await readYaml(path, FILE);
  // Paths in the file are relative to the file.
  const near = (file: string): string =>
    isAbsolute(file) || file === "-" ? file : join(dirname(path), file);
  const nearIfThere = (file: string): string => (existsSync(near(file)) ? near(file) : file);
  const nearOrNamed = (file: string): string => (namesDataset(file) ? nearIfThere(file) : near(file));
  const withNearFile = <T extends { model: string }>(named: T): T => ({
    ...named,
    model: named.model.replace(/(?<=^local:).*[./].*/, nearIfThere),
  });
  return {
    path,
    samples: [samples].flat().map(nearOrNamed),
    generate: generate && {
      ...generate,
      template: generate.template && near(generate.template),
      out: generate.out && near(generate.out),
      model: generate.model?.map(withNearFile),
    },
    options: {
      ...options,
      tasks: options.tasks && nearOrNamed(options.tasks),
      encoder: options.encoder && nearIfThere(options.encoder),
      libraries: options.libraries?.map(near),
      calibration: options.calibration && near(options.calibration),
      rules: typeof options.rules === "string" ? near(options.rules) : options.rules,
      baseline: options.baseline && near(options.baseline),
      out: options.out && near(options.out),
      junit: options.junit && near(options.junit),
      markdown: options.markdown && near(options.markdown),
      csv: options.csv && near(options.csv),
      cacheDir: options.cacheDir && near(options.cacheDir),
      metrics: options.metrics
        ?.flatMap((names) => names.split(","))
        .map((name) => (/\.\w+$/.test(name) ? near(name.trim()) : name)),
      judge: options.judge?.map(withNearFile),
    },
  };
}

/** The file's options for a command whose only metric is `tests`. Its gates on other metrics are for `score`. */
export function optionsForTests({ options }: Config): ScoreOptions {
  const ofTests = (limits?: Limits): number | undefined => limitFor(limits, "tests");
  const named = [options.metrics ?? "tests"].flat().map((name) => String(name).trim());
  const hasTests = named.includes("tests");
  // Only a file of a rubric or a scorer can bring a metric of another name.
  if (named.every((name) => builtInMetrics().includes(name))) {
    checkLimitNames("fail_under", options.failUnder, builtInMetrics());
    checkLimitNames("max_drop", options.maxDrop, builtInMetrics());
  }
  return {
    ...options,
    failUnder: ofTests(options.failUnder),
    baseline: hasTests ? options.baseline : undefined,
    maxDrop: hasTests ? ofTests(options.maxDrop) : undefined,
  };
}
