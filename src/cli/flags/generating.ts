/** The flags of `generate`, which `test` takes too, and the others that come from EvalPlus. */
import { AssizeError } from "../../base/errors.js";
import { type Flag, type Flags, flag, GROUPS, group } from "./flag.js";
import { ASKING, JUDGE, MODEL_NAMES, modelFlag } from "./models.js";
import { collect, number, range } from "./values.js";
import { CALLS } from "./work.js";

/** EvalPlus's flags for weights that it loads itself. */
export const LOADING_FLAGS = [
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

export const SERVE_ADVICE =
  "Serve the model, as with `vllm serve`, and pass --model compatible:ID --base-url URL; or run a GGUF file with --model local:FILE.";

export const EVALPLUS = group(GROUPS.evalplus, {
  dataset: flag("--dataset <name>", "humaneval or mbpp, in place of --tasks"),
  version: flag("--version <version>", "that data set's version; only the default is known"),
  samples: flag("--samples <path>", "the samples, in place of the argument", collect),
});

export const GENERATING: Flags = {
  model: modelFlag(`who writes the samples: ${MODEL_NAMES}; may be several`, collect),
  ...ASKING,
  contextSize: { ...ASKING.contextSize, aliases: ["--num-ctx <n>"] },
  vision: JUDGE.vision,
  ...CALLS,
  ...group(GROUPS.generating, {
    n: {
      ...flag("-n, --n-samples <n>", "samples for each task and model (default: 1)", number),
      aliases: ["--n <n>", "--repeat <n>"],
    },
    topP: flag("--top-p <x>", "draw from the likeliest tokens that hold this much probability", number),
    topK: flag("--top-k <n>", "draw from this many of the likeliest tokens", number),
    stop: flag("--stop <text>", "end a reply before this text; may be repeated", collect),
    template: flag("--template <file>", "a Liquid template, in place of the built-in prompt"),
    system: flag("--system <text>", "a system prompt"),
    systemFile: flag("--system-file <file>", "the same, from a file"),
    pipeline: flag(
      "--pipeline <names>",
      "for diagrams: V2C, V2C-CoT, V2T2C, V2T2C-4o, GT-T2C or all; or iterative, iterative-V2T2C",
      collect,
    ),
    coder: flag("--coder <model>", "who writes the code in V2T2C-4o (default: openai:gpt-4o)"),
    revisions: flag(
      "--revisions <n>",
      "how often an iterative pipeline may revise a sample (default: 1)",
      number,
    ),
  }),
  ...group(GROUPS.evalplus, {
    backend: flag("--backend <name>", "openai, anthropic, google or ollama, for a bare --model"),
    greedy: flag("--greedy", "one sample, at temperature 0"),
    bs: flag("--bs <n>", "calls in flight", number),
    idRange: flag(
      "--id-range <[low,high]>",
      "generate only for the tasks with these numbers; high is excluded",
      range,
    ),
    root: flag("--root <dir>", "where its files of samples go (default with --dataset: evalplus_results)"),
    resume: flag("--resume", "on by default; --noresume asks again for every reply"),
    jsonlFmt: flag("--jsonl-fmt"),
    verifyCertificate: flag("--verify-certificate"),
  }),
  evalperfType: refused("evalperf-type", "belongs to EvalPerf, which Assize does not run."),
  ...Object.fromEntries(
    LOADING_FLAGS.map((name) => [
      name,
      refused(name, `is for weights that EvalPlus loads itself. ${SERVE_ADVICE}`),
    ]),
  ),
};

function refused(name: string, why: string): Flag {
  const parse = (): never => {
    throw new AssizeError(`--${name} ${why}`);
  };
  return { spelling: `--${name} [value]`, parse };
}
