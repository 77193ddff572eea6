import { AssizeError } from "../../base/errors.js";
import { DATASET } from "../../datasets/evalplus/options.js";
import { ASKING, CALLS, MODEL, MODEL_NAMES, namedModel, VISION } from "../../models/options.js";
import {
  aboveZero,
  BadFlagValue,
  list,
  numeric,
  oneOrMore,
  onOff,
  someText,
  someWords,
  text,
  whole,
} from "../../options/kinds.js";
import {
  except,
  flagsOnly,
  GROUPS,
  group,
  type Kind,
  type Options,
  type Values,
} from "../../options/option.js";
import { CHOICE, WORK } from "../../runs/options.js";
import { RUNNING } from "../../scorers/tests/options.js";
import { CONFIG, type Hooks, OUTPUT, PROBLEM, READING, TASKS } from "../shared/options.js";

export const SERVE_ADVICE =
  "Serve the model, as with `vllm serve`, and pass --model compatible:ID --base-url URL; or run a GGUF file with --model local:FILE.";

/** EvalPlus's flags for weights that it loads itself. */
const LOADING_FLAGS = [
  "tp",
  "dtype",
  "device-map",
  "attn-implementation",
  "trust-remote-code",
  "force-base-prompt",
  "enable-prefix-caching",
  "enable-chunked-prefill",
  "gptqmodel-backend",
  "gguf-file",
];

/** Hidden flags that are taken only to be answered with advice. */
function refused(names: string[], why: string): object {
  const flags = names.map((name): [string, Options[string]] => {
    const parse = (): never => {
      throw new AssizeError(`--${name} ${why}`);
    };
    return [name, { flag: `--${name} [value]`, kind: { ...text, parse }, isFlagOnly: true }];
  });
  return Object.fromEntries(flags);
}

const range: Kind<[number, number]> = {
  parse(given) {
    const ends = /^[[(]?\s*(?<low>\d+)\s*[,\s]\s*(?<high>\d+)\s*[\])]?$/.exec(given.trim())?.groups;
    if (!ends) throw new BadFlagValue("Write it as [LOW,HIGH], such as [0,10].");
    return [Number(ends.low), Number(ends.high)];
  },
  schema: (z) => z.tuple([whole(0).schema(z), whole(0).schema(z)], "must be two numbers, such as [0,10]"),
};

/** Who writes, and how. */
const WRITING = {
  ...group(GROUPS.models, {
    model: {
      ...MODEL,
      help: `who writes the samples: ${MODEL_NAMES}; may be several`,
      kind: oneOrMore(namedModel),
      isRequired: true,
      config: "harmless",
    },
    ...ASKING,
    contextSize: { ...ASKING.contextSize, aliases: ["--num-ctx <n>"] },
    ...VISION,
  }),
  ...group(GROUPS.generating, {
    n: {
      flag: "-n, --n-samples <n>",
      aliases: ["--n <n>", "--repeat <n>"],
      help: "samples for each task and model",
      kind: whole(1, 10_000),
      default: 1,
      config: "harmless",
    },
    topP: {
      flag: "--top-p <x>",
      help: "draw from the likeliest tokens that hold this much probability",
      kind: numeric((z) => aboveZero(z).max(1, "must be at most 1")),
      config: "harmless",
    },
    topK: {
      flag: "--top-k <n>",
      help: "draw from this many of the likeliest tokens",
      kind: whole(1),
      config: "harmless",
    },
    stop: {
      flag: "--stop <text>",
      help: "end a reply before this text; may be repeated",
      kind: list(someText),
      config: "harmless",
    },
    template: {
      flag: "--template <file>",
      help: "a Liquid template, in place of the built-in prompt",
      inLibrary: "The library takes its text, and not its path.",
      kind: someWords,
      config: { path: "prompt" },
    },
    system: { flag: "--system <text>", help: "a system prompt", kind: text, config: "harmless" },
    systemFile: { flag: "--system-file <file>", help: "the same, from a file", kind: text, isFlagOnly: true },
    pipeline: {
      flag: "--pipeline <names>",
      help: "for diagrams: V2C, V2C-CoT, V2T2C, V2T2C-4o, GT-T2C or all; or iterative, iterative-V2T2C",
      kind: oneOrMore(text),
      config: "harmless",
    },
    coder: {
      flag: "--coder <model>",
      help: "who writes the code in V2T2C-4o",
      kind: namedModel,
      default: "openai:gpt-4o",
      config: "harmless",
    },
    revisions: {
      flag: "--revisions <n>",
      help: "how often an iterative pipeline may revise a sample",
      kind: whole(1, 20),
      default: 1,
      config: "harmless",
    },
  }),
};

/** A configuration file holds these under `generate`, since it calls other models than the judge. */
export const GENERATE_SECTION = { ...WRITING, price: CALLS.price, out: OUTPUT.out };

/** `test` takes these too, and then generates its samples first. */
export const GENERATING = {
  ...WRITING,
  ...CALLS,
  ...group(GROUPS.evalplus, {
    idRange: {
      flag: "--id-range <[low,high]>",
      help: "generate only for the tasks with these numbers; high is excluded",
      kind: range,
    },
    ...flagsOnly({
      backend: {
        flag: "--backend <name>",
        help: "openai, anthropic, google or ollama, for a bare --model",
        kind: text,
      },
      greedy: { flag: "--greedy", help: "one sample, at temperature 0", kind: onOff },
      bs: { flag: "--bs <n>", help: "calls in flight", kind: WORK.concurrency.kind },
      root: {
        flag: "--root <dir>",
        help: "where its files of samples go (default with --dataset: evalplus_results)",
        kind: text,
      },
      resume: { flag: "--resume", help: "on by default; --noresume asks again for every reply", kind: onOff },
      jsonlFmt: { flag: "--jsonl-fmt", kind: onOff },
      verifyCertificate: { flag: "--verify-certificate", kind: onOff },
    }),
  }),
  ...refused(["evalperf-type"], "belongs to EvalPerf, which Assize does not run."),
  ...refused(LOADING_FLAGS, `is for weights that EvalPlus loads itself. ${SERVE_ADVICE}`),
};

export const GENERATE_OPTIONS = {
  ...TASKS,
  ...flagsOnly({ tasks: TASKS.tasks, ...except(DATASET, "mini", "noextreme") }),
  problem: { ...PROBLEM.problem, flag: undefined, help: "the statement, for tasks that have none" },
  ...CHOICE,
  ...READING,
  ...CONFIG,
  ...RUNNING,
  ...WORK,
  ...OUTPUT,
  ...GENERATING,
  evalplusFolder: { help: "also write EvalPlus's files of samples, in this folder", kind: someText },
};

export interface GenerateOptions extends Hooks, Values<typeof GENERATE_OPTIONS> {}
