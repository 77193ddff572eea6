import { Command } from "commander";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { loadConfig } from "../../src/cli/config.js";
import { withoutFireSpellings } from "../../src/cli/evalplus-args.js";
import { tasksOfDataset } from "../../src/datasets/evalplus/options.js";
import { assize } from "../support/command.js";
import { file } from "../support/files.js";

function parse(...args) {
  const program = new Command()
    .version("1")
    .exitOverride()
    .configureOutput({ writeErr() {} });
  let parsed;
  program
    .command("test")
    .argument("[files...]")
    .option("--base-only")
    .option("--noextreme")
    .option("--no-cache")
    .option("--version <version>")
    .option("-o, --output-file <path>")
    .action((files, flags) => {
      parsed = { files, ...flags };
    });
  program.parse(withoutFireSpellings(program, args), { from: "user" });
  return parsed;
}

describe("Python Fire's spellings", () => {
  test.each([
    ["--base_only", { baseOnly: true }],
    ["--base-only=True", { baseOnly: true }],
    ["--base_only True a_b", { baseOnly: true, files: ["a_b"] }],
    ["--base_only False", { baseOnly: false }],
    ["--base_only=0", { baseOnly: false }],
    ["--nobase_only", { baseOnly: false }],
    ["--noextreme a", { noextreme: true, files: ["a"] }],
    ["--nonoextreme", { noextreme: false }],
    ["--no_cache", { cache: false }],
    ["--no-cache=False", {}],
    ["--version v0.1.10", { version: "v0.1.10" }],
    ["--output_file=a_b=c", { outputFile: "a_b=c" }],
    ["-- --base_only True", { files: ["--base_only", "True"] }],
  ])("%s", (line, expected) => {
    expect(parse("test", ...line.split(" "))).toEqual({ files: [], cache: true, ...expected });
  });

  test("never change a value", () => {
    const values = fc.oneof(fc.string(), fc.constantFrom("--base_only", "True", "--", "--version"));
    fc.assert(fc.property(values, (value) => parse("test", "--output_file", value).outputFile === value));
    expect(parse("test", "-o", "--base_only").outputFile).toBe("--base_only");
  });

  test("are refused where they make no sense, and by other commands", async () => {
    expect(() => parse("test", "--base_only=maybe")).toThrow("unknown option");
    expect(() => parse("test", "--nooutput_file")).toThrow("unknown option");
    expect((await assize(["score", "--base_only"])).stderr).toContain("unknown option");
  });
});

describe("--dataset", () => {
  test("names a data set, or the file in the environment", () => {
    expect(
      [
        { dataset: "humaneval", version: "v0.1.10" },
        { dataset: "humaneval", mini: true },
        { dataset: "MBPP", noextreme: true },
      ].map(tasksOfDataset),
    ).toEqual(["humaneval+", "humaneval+mini", "mbpp+noextreme"]);
    vi.stubEnv("MBPP_OVERRIDE_PATH", "own.jsonl");
    expect(tasksOfDataset({ dataset: "mbpp", version: "v0.1.0" })).toBe("own.jsonl");
  });

  test.each([
    [{ dataset: "apps" }, "must be humaneval or mbpp"],
    [{ dataset: "mbpp", mini: true }, "no mini version"],
    [{ dataset: "humaneval", mini: true, noextreme: true }, "Choose one"],
    [{ dataset: "humaneval", version: "v0.1.9" }, "only v0.1.10"],
  ])("refuses %j", (choice, message) => {
    expect(() => tasksOfDataset(choice)).toThrow(message);
  });
});

test("a configuration file names libraries beside itself, and cannot turn the sandbox off", async () => {
  const path = file("assize.config.yaml", "library: venv");
  expect((await loadConfig(path)).options.libraries).toEqual([path.replace("assize.config.yaml", "venv")]);
  await expect(loadConfig(file("a.yaml", "sandbox: false"))).rejects.toThrow("only the flag --no-sandbox");
});
