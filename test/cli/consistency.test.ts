/** Two tables, of commands against flags and against mistakes. A new command is in both as soon as it is listed. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { groupBy } from "../../src/base/group-by.js";
import * as exported from "../../src/index.js";
import { checkOptions } from "../../src/options/check.js";
import { libraryOptions, longFlag } from "../../src/options/option.js";
import { assize } from "../support/command.js";
import { file, jsonl, ROOT, readJson } from "../support/files.js";
import { enterScratch, run, USAGES } from "../support/in-process.js";
import { stub } from "../support/stub.js";

const library = { ...exported };
const shownFlags = ({ options }) =>
  Object.entries(options)
    .filter(([, { flag, help }]) => flag && help)
    .map(([key, option]) => ({
      ...option,
      key,
      spelling: option.flag,
      parse: option.kind.parse,
      long: longFlag(option),
    }));
/** `check` reads a repository where the others read samples, and test/check has its mistakes. */
const OF_SAMPLES = USAGES.filter(({ name }) => name !== "check");
const taking = (long) =>
  OF_SAMPLES.filter((usage) => shownFlags(usage).some((flag) => flag.long === long)).map(({ name }) => name);

describe("flags", () => {
  const sameNamed = [...groupBy(USAGES.flatMap(shownFlags), ({ long }) => long)];
  const differing = (...fields) =>
    sameNamed
      .filter(([, flags]) => fields.some((field) => new Set(flags.map((flag) => flag[field])).size > 1))
      .map(([long]) => long)
      .sort();

  /** Scripts depend on these names, which mean something else in one command. The list must not grow. */
  const OF_TWO_MEANINGS = ["--by", "--greedy", "--label", "--metric", "--out", "--score"];

  test("a name has one spelling, and sets one option", () => {
    expect([...differing("spelling", "key"), "--greedy"].sort()).toEqual(OF_TWO_MEANINGS);
  });

  test("a name has one help text, group and parser, unless it says what the command does with it", () => {
    const ofTheCommand = [
      "--base-url",
      "--fail-under",
      "--header",
      "--judge",
      "--model",
      "--per-task",
      "--port",
      "--problem",
      "--checkout",
      "--config",
      "--environment",
      "--test-command",
      "--rules",
      "--threshold",
    ];
    expect(differing("help", "group", "parse")).toEqual([...OF_TWO_MEANINGS, ...ofTheCommand].sort());
  });

  test("a short form stands for one name", () => {
    const short = USAGES.flatMap(shownFlags).filter(({ spelling }) => !spelling.startsWith("--"));
    for (const [, flags] of groupBy(short, ({ spelling }) => spelling.slice(0, 2)))
      expect([...new Set(flags.map(({ long }) => long))]).toHaveLength(1);
  });

  test.each([
    ["--judge", "--base-url --reasoning --temperature --max-tokens --max-cost --rpm --queue --yes"],
    ["--model", "--base-url --reasoning --temperature --max-tokens --max-cost --rpm --queue --yes"],
    ["--calibration", "--metric --rules --judge-only --encoder --judge --repeat"],
    ["--no-sandbox", "--library --concurrency --queue"],
    ["--max-memory-mib", "--no-sandbox --min-time-limit --no-cache --tasks --config"],
    ["--limit", "--sample --seed --dry-run --out --tasks --language --skip-invalid"],
    ["--sheet", "--column --encoding --max-row-mib --json"],
    ["--fail-under", "--sample --seed --out --json"],
  ])("a command with %s has %s", (long, companions) => {
    expect(taking(long)).not.toEqual([]);
    for (const other of companions.split(" "))
      expect(taking(other), other).toEqual(expect.arrayContaining(taking(long)));
  });

  test("every flag has a heading, and every command that needs input has an example", () => {
    expect(USAGES.flatMap(shownFlags).filter(({ group }) => !group)).toEqual([]);
    expect(USAGES.filter(({ input, examples }) => input && !examples?.length)).toEqual([]);
  });

  test("the examples use only flags that their command shows", () => {
    for (const usage of USAGES) {
      const spellings = shownFlags(usage).flatMap(({ spelling }) => spelling.split(/,? /));
      const used = (usage.examples ?? []).flatMap(
        (example) => example.match(/(?<=^| )--?[a-z][\w-]*/g) ?? [],
      );
      expect(spellings).toEqual(expect.arrayContaining(used));
    }
  });

  test("every command but schema is a function of the library", () => {
    expect(USAGES.map(({ name }) => name).filter((name) => typeof library[name] !== "function")).toEqual([
      "schema",
    ]);
  });

  test.each(USAGES)("each default of $name is a value that it takes", ({ name, options }) => {
    for (const [key, option] of Object.entries(libraryOptions(options)))
      if (option.default !== undefined)
        expect(() => checkOptions(name, { [key]: option }, { [key]: option.default }), key).not.toThrow();
  });

  test("the help of every command loads no package but commander", () => {
    const program = `
      import { register } from "node:module";
      const refuse = \`export function resolve(name, context, next) {
        if (!/^(node:|file:|\\\\.|commander$)/.test(name)) throw new Error(context.parentURL + " loads " + name);
        return next(name, context);
      }\`;
      register("data:text/javascript," + encodeURIComponent(refuse));
      const { buildProgram } = await import("./build/cli/program.js");
      console.log((await buildProgram()).commands.length);`;
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
      cwd: ROOT,
      encoding: "utf8",
    });
    expect(stdout, stderr).toBe(`${USAGES.length}\n`);
  });
});

const ROWS = [0, 1, 2, 3].map((at) => ({
  task_id: `t${at >> 1}`,
  model: `m${at % 2}`,
  language: "python",
  problem: "Write f(x), which doubles x.",
  code: `def f(x):\n    return x * ${2 + (at % 2)}\n`,
  reference: "def f(x):\n    return x * 2\n",
  tests: "assert f(2) == 4",
  label: 1 - (at % 2),
  score: 1 - (at % 2),
}));
const BY_BLEU = ["-m", "bleu"];
/** What a command needs besides its input, to get by without a model. */
const NEEDS = {
  score: BY_BLEU,
  rank: BY_BLEU,
  compare: BY_BLEU,
  probe: [...BY_BLEU, "--no-check", "--probes", "padding"],
  generate: ["--model", "compatible:stub"],
  reduce: ["--by", "samples"],
  synthesize: ["--size", "1", "--calibration-size", "0"],
};
const inputOf = (command) => (command === "generate" ? "tasks.jsonl" : "samples.jsonl");
const READERS = taking("--sheet");
const RUN_WRITERS = OF_SAMPLES.filter(({ options }) => options.out?.flag.endsWith("<dir>")).map(
  ({ name }) => name,
);
const SAMPLE_RUNS = RUN_WRITERS.filter((command) => READERS.includes(command));

let modelAddress;
const runOn = (command, input, ...flags) =>
  run(
    command,
    input,
    ...(NEEDS[command] ?? []),
    ...(command === "generate" ? ["--base-url", modelAddress] : []),
    ...flags,
  );

describe("in a folder of inputs", () => {
  beforeEach(async () => {
    modelAddress = (await stub(() => ROWS[0].code)).url;
    const folder = enterScratch();
    file("samples.jsonl", jsonl(ROWS), folder);
    file("tasks.jsonl", jsonl(ROWS.slice(0, 1)), folder);
    file("earlier/results.jsonl", jsonl(ROWS.filter(({ label }) => label === 1)), folder);
    file("scored.jsonl", jsonl([{ label: 1, scores: { verdict: { value: 1 } } }]), folder);
    file("empty.jsonl", "", folder);
    file("plain/notes.txt", "", folder);
    file("broken.yaml", "judge: [\n", folder);
  });

  const withFlags =
    (...flags) =>
    (command) =>
      runOn(command, inputOf(command), ...flags);
  const except = (commands, ...others) => commands.filter((command) => !others.includes(command));
  test.each([
    [
      "a missing file",
      READERS,
      (command) => runOn(command, "no.jsonl"),
      /^Cannot read no.jsonl: there is no such file/,
    ],
    ["an empty file", READERS, (command) => runOn(command, "empty.jsonl"), /^empty.jsonl holds no rows/],
    [
      "an unknown column",
      READERS,
      withFlags("--column", "what=x"),
      /^--column what=x: "what" is not a field/,
    ],
    [
      "a misspelt column",
      READERS,
      (command) =>
        runOn(command, command === "calibrate" ? "scored.jsonl" : inputOf(command), "--column", "model=what"),
      /^--column (model=)?what: .*such/,
    ],
    ["an unknown encoding", READERS, withFlags("--encoding", "what"), /^--encoding what is not known/],
    [
      "a number out of range",
      READERS,
      withFlags("--max-row-mib", "0"),
      /^--max-row-mib: must be a whole number from 1 to/,
    ],
    [
      "a broken configuration",
      taking("--limit"),
      withFlags("-c", "broken.yaml"),
      /^broken.yaml, line 2: not valid YAML/,
    ],
    [
      "an unknown metric",
      Object.keys(NEEDS).filter((command) => NEEDS[command][0] === "-m"),
      withFlags("-m", "what"),
      /^There is no metric "what"/,
    ],
    [
      "an unknown judge",
      except(taking("--repeat"), "serve"),
      withFlags("-m", "correctness", "--judge", "what"),
      /^"what" is not a judge/,
    ],
    [
      "an unknown model",
      except(taking("--model"), "test", "reduce"),
      withFlags("--model", "what"),
      /^"what" is not a model/,
    ],
    [
      "rules without their metric",
      except(taking("--rules"), "serve"),
      withFlags("--rules", "rules.txt"),
      /^--rules is for the metric instructions/,
    ],
    [
      "an --out that cannot be made",
      SAMPLE_RUNS,
      withFlags("-o", "empty.jsonl/run"),
      /^Cannot write the run folder empty.jsonl\/run/,
    ],
    [
      "an --out over the input",
      except(SAMPLE_RUNS, "compare"),
      (command) => runOn(command, "earlier/results.jsonl", "-o", "earlier"),
      /^The run would overwrite its own input/,
    ],
    [
      "a folder that holds no run",
      ["audit", "calibrate", "view", "diff"],
      (command) => run(command, "plain", ...(command === "diff" ? ["plain"] : [])),
      /^plain is not a run folder: it has no \S+ Name the --out/,
    ],
  ])("%s gets one message, and nothing on standard output", async (_mistake, commands, make, message) => {
    expect(commands.length).toBeGreaterThan(1);
    for (const command of commands) {
      const { error, stdout } = await make(command);
      expect([command, error?.exitCode, error?.message, stdout]).toEqual([
        command,
        2,
        expect.stringMatching(message),
        "",
      ]);
    }
  });

  test.each(READERS)(
    "%s takes each of its flags as far as the library, and refuses words for numbers",
    async (command) => {
      for (const { long, spelling } of shownFlags(USAGES.find(({ name }) => name === command))) {
        const { error } = await runOn(command, "no.jsonl", long, ...(spelling.includes("<") ? ["1"] : []));
        expect([long, error?.message]).toEqual([long, expect.not.stringMatching(/Unrecognized key/)]);
        expect(error, long).toHaveProperty("exitCode");
        if (/<(n|x|seconds|dollars)>/.test(spelling))
          expect((await run(command, long, "many")).error.message, long).toMatch(/It must be a number/);
      }
    },
  );

  test.each([...READERS, "view"])("%s() refuses a misspelt option", async (command) => {
    await expect(library[command]("samples.jsonl", { sead: 1 })).rejects.toThrow(
      `${command}(): Unrecognized key: "sead".`,
    );
  });

  test.each(taking("--dry-run"))("%s --dry-run says so, and writes nothing", async (command) => {
    const before = readdirSync(".");
    const { stdout, status } = await runOn(command, inputOf(command), "--dry-run");
    expect([status, stdout, readdirSync(".")]).toEqual([0, expect.stringMatching(/^Dry run: /), before]);
  });

  test.each(RUN_WRITERS)(
    "%s names itself in summary.json, prints that with --json, and else points to its report, which view serves",
    async (command) => {
      if (command === "diff") await runOn("score", "samples.jsonl", "-o", "scored");
      const words = command === "diff" ? ["scored", "scored"] : [inputOf(command)];
      const { stdout } = await runOn(command, ...words, "-o", "run", "--json");
      expect(stdout).toBe(readFileSync("run/summary.json", "utf8"));
      expect(Object.entries(readJson("run/summary.json")).slice(0, 3)).toEqual([
        ["format_version", 1],
        ["assize_version", expect.any(String)],
        ["command", command],
      ]);
      const plain = await runOn(command, ...words, "-o", "run");
      expect(plain.stdout).toContain(
        "\nReport: run/report.html (results.jsonl and summary.json are beside it)\n",
      );

      const viewer = await library.view("run", { port: 0, rater: "tester" });
      onTestFinished(viewer.close);
      const headingOf = (page) => /<h1>.*?<\/h1>/.exec(page)?.[0];
      const written = readFileSync("run/report.html", "utf8");
      expect(headingOf(await (await fetch(`${viewer.url}runs/1/report`)).text())).toBe(headingOf(written));
      expect(written).toContain(headingOf(written).replaceAll("h1>", "title>"));
    },
  );

  test.each(except(SAMPLE_RUNS, "score", "rank", "test", "audit"))(
    "%s leaves the configuration's out to the runs that give scores",
    async (command) => {
      file("assize.config.yaml", "out: scored\n", ".");
      const { stdout } = await runOn(command, inputOf(command));
      expect([stdout, existsSync("scored")]).toEqual([
        expect.stringContaining("\nReport: assize-runs/"),
        false,
      ]);
    },
  );

  test("only a judge that is named twice is pointed to --repeat", async () => {
    const twice = "compatible:a,compatible:a";
    const judge = await runOn("score", "samples.jsonl", "-m", "correctness", "--judge", twice);
    expect(judge.error.message).toMatch(/named twice.*--repeat/);
    expect((await runOn("synthesize", "samples.jsonl", "--model", twice)).error.message).toMatch(
      /named twice. Name it once.$/,
    );
  });

  test("the terminal says whether the order of the models is noise, and each note once", async () => {
    const { stdout } = await runOn("score", "samples.jsonl", "-m", "bleu,chrf");
    expect(stdout).toMatch(/^m0 scores highest on chrf, at 1.000. Its lead over m1 is within noise/m);
    expect(stdout.match(/.*too narrow.*/g)).toEqual([
      "bleu, chrf: With only 2 tasks, the intervals are probably too narrow.",
    ]);
  });

  test("diff and audit refuse a run of compare, whose results are no samples", async () => {
    await runOn("compare", "samples.jsonl", "-o", "run");
    expect((await run("diff", "run", "run")).error.message).toMatch(/^run holds no scores to compare/);
    expect((await run("audit", "run")).error.message).toMatch(/^run holds pairs, not scores/);
  });

  test.each([
    ["compare", "--k", "k"],
    ["reduce", "--repeat", "repeat"],
    ["synthesize", "--rules", "rules"],
  ])("%s refuses %s, which would do nothing, and so does the library", async (command, flag, key) => {
    const { error } = await runOn(command, "samples.jsonl", flag, "1");
    expect(error.message).toContain(`unknown option '${flag}'`);
    await expect(library[command]("samples.jsonl", { [key]: 1 })).rejects.toThrow(
      `Unrecognized key: "${key}"`,
    );
  });

  test("audit --sample draws the tasks that score draws", async () => {
    const tasksOf = ({ results }) => results.map(({ task_id }) => task_id);
    const drawn = new Set();
    for (const seed of [0, 1, 2, 3, 4, 5]) {
      const audited = tasksOf(await library.audit(ROWS, { sample: 1, seed, draws: 0 }));
      expect(audited).toEqual(tasksOf(await library.score(ROWS, { metrics: "bleu", sample: 1, seed })));
      drawn.add(audited.join());
    }
    expect(drawn).toEqual(new Set(["t0,t0", "t1,t1"]));
  });

  test("sanitize writes to --out, but not over its input", async () => {
    await run("sanitize", "samples.jsonl", "-o", join("clean", "copy.jsonl"));
    expect([existsSync("clean/copy.jsonl"), existsSync("samples-sanitized.jsonl")]).toEqual([true, false]);
    expect((await run("sanitize", "samples.jsonl", "-o", "./samples.jsonl")).error.message).toMatch(
      /overwrite its own input/,
    );
  });

  test("a command that is given nothing shows an example", async () => {
    process.stdin.isTTY = true;
    onTestFinished(() => {
      process.stdin.isTTY = false;
    });
    for (const { name, input, examples } of USAGES.filter((usage) => usage.input)) {
      const { error } = await run(name);
      expect(error.message).toBe(`Name ${input}, as in: assize ${name} ${examples[0]}`);
    }
  });
});

test("an error is one line on standard error and exit code 2, even with --json", async () => {
  const { status, stdout, stderr } = await assize(["score", "--json"], {
    wrapper: ["sh", "-c", 'exec "$@" < /dev/null', "sh"],
  });
  expect([status, stdout, stderr]).toEqual([
    2,
    "",
    "error: Name the samples, as in: assize score samples.jsonl\n",
  ]);
});
