import { DEFAULT_MEMORY_MIB } from "../../execution/sandbox/limits.js";
import { definitionsSchema, type LanguageDefinition } from "../../languages/definition.js";
import type { JUDGE } from "../../models/options.js";
import { amount, list, oneOrMore, onOff, seconds, someText, whole } from "../../options/kinds.js";
import { GROUPS, group, type Kind, type Values } from "../../options/option.js";
import { PASS_AT_K, type WORK } from "../../runs/options.js";

export const MEMORY_MIB = { least: 256, most: 2 ** 24 };

/** A configuration file may have come with a downloaded folder, along with the samples that it would set free. */
const onlyOn: Kind<true> = {
  schema: (z) => z.literal(true, "a file cannot turn the sandbox off; only the flag --no-sandbox can"),
};

const fileOrDefinitions: Kind<string | Record<string, LanguageDefinition>> = {
  schema: (z) =>
    z.union([someText.schema(z), definitionsSchema(z)], {
      // What is no path is meant as definitions, so their complaint is the one that helps.
      error({ errors }) {
        const complaint = errors.at(-1)?.at(0);
        return [complaint?.path.join("."), complaint?.message].filter(Boolean).join(": ");
      },
    }),
};

/** For every command that runs samples. */
export const RUNNING = group(GROUPS.running, {
  libraries: {
    flag: "--library <path>",
    help: "a virtual environment, jar, node_modules, Go module, or folder of modules or headers; may be repeated",
    kind: list(someText),
    config: {
      kind: oneOrMore(someText),
      path: "data",
      risk: (path) => `shows ${path} to the samples, and may run its programs outside the sandbox`,
    },
  },
  languages: {
    flag: "--languages <file>",
    help: "your own languages: a YAML file with their extensions and commands",
    inLibrary: "It takes the definitions too, by their names.",
    kind: fileOrDefinitions,
    config: { path: "data", risk: () => "defines commands that run on this machine" },
  },
  k: PASS_AT_K,
  baseOnly: {
    flag: "--base-only",
    help: "leave out EvalPlus's extra tests",
    kind: onOff,
    config: "harmless",
  },
  testDetails: {
    flag: "--test-details",
    help: "go on after a failure, and count the tests that pass",
    kind: onOff,
    config: "harmless",
  },
  minTimeLimit: {
    flag: "--min-time-limit <seconds>",
    help: "CPU time for one test, at least",
    inLibrary: "In seconds. A task's `time_limit` comes before the default.",
    kind: seconds,
    default: 4,
    config: "harmless",
  },
  gtTimeLimitFactor: {
    flag: "--gt-time-limit-factor <x>",
    help: "a test may also take this many times the reference's time",
    kind: amount,
    default: 4,
    config: "harmless",
  },
  suiteTimeLimit: {
    flag: "--suite-time-limit <seconds>",
    help: "CPU time for a suite of argument lists or test code",
    inLibrary: "In seconds.",
    kind: seconds,
    default: 60,
    config: "harmless",
  },
  maxMemoryMib: {
    flag: "--max-memory-mib <n>",
    help: "memory for one sample",
    kind: whole(MEMORY_MIB.least, MEMORY_MIB.most),
    default: DEFAULT_MEMORY_MIB,
    config: "harmless",
  },
  sandbox: {
    flag: "--no-sandbox",
    help: "run samples with no isolation at all; only for code that you trust",
    kind: onOff,
    config: { kind: onlyOn },
  },
});

export type ExecutionOptions = Values<typeof RUNNING>;

/** With the options of a run that also bear on tests. */
export type TestsOptions = ExecutionOptions &
  Values<typeof WORK & Pick<typeof JUDGE, "reference">> & {
    /** For `check`: the evidence on a patch also has the new lines that no test runs. */
    findsUnrun?: boolean;
    /** For EvalPlus's result file: a sample that has failed one suite still meets the later ones. */
    everySuite?: boolean;
  };
