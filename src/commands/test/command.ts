import { without } from "../../base/objects.js";
import { isEvalplusDataset } from "../../datasets/evalplus/options.js";
import { GENERATING } from "../generate/options.js";
import { scored } from "../score/command.js";
import { type Call, type Command, RESUMES } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { flagsOverSettings, samplesToRead } from "../shared/invocation.js";
import { TEST_OPTIONS } from "./options.js";
import { settingsForTests } from "./settings.js";

export const command: Command<typeof TEST_OPTIONS> = {
  arguments: {
    "[samples...]": "files as for score, or folders such as DIR/HumanEval_0/0.py; - is standard input",
  },
  input: "the samples",
  options: TEST_OPTIONS,
  mainFlags:
    "--tasks --column --sample --checkout --environment --model --n-samples --library --k --test-details --concurrency --fail-under --baseline --out --json --junit",
  examples: ["samples.jsonl --tasks humaneval+", "--tasks humaneval+ --model openai:ID -n 5"],
  takesFireSpellings: true,
  runsCode: true,
  whenInterrupted: RESUMES,
  async run(typed) {
    const config = await typed.loadConfig();
    const call = withSamplesAsWords(typed);
    const { flags } = call;
    if (Object.keys(flags).some((name) => name in GENERATING))
      return (await import("./generate-first.js")).generateAndTest(call, config);
    const [{ runTest }, { asScoreOptions }] = await Promise.all([
      import("./test.js"),
      import("./score-options.js"),
    ]);
    const samples = samplesToRead(call, config);
    const settings = without(settingsForTests(config.options), flags.dataset ? ["tasks"] : []);
    const options = flagsOverSettings(TEST_OPTIONS, flags, settings);
    // `--dataset` writes beside the samples in the library too.
    if (call.isAlias || flags.samples) options.resultFile ??= true;
    const usual = defaultFolder(samples, asScoreOptions(options), { details: "tests" });
    return call.inRunFolder(options, usual, async (inFolder) => {
      const run = await runTest(samples, { ...options, ...inFolder });
      return { ...scored(run), closing: run.closing };
    });
  },
};

function withSamplesAsWords(call: Call<typeof TEST_OPTIONS>): Call<typeof TEST_OPTIONS> {
  const { flags } = call;
  const words = [...call.words, ...(flags.samples ?? [])];
  // EvalPlus also takes `evaluate humaneval FILE`.
  const namesDataset = words.length > 1 && !flags.dataset && isEvalplusDataset(call.words[0] ?? "");
  return namesDataset
    ? { ...call, words: words.slice(1), flags: { ...flags, dataset: words[0] } }
    : { ...call, words };
}
