// What only the executor can ask of Rust and C#: arguments and output after each call, and libraries.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openExecutor } from "../../src/execution/executor.js";
import { findSdk } from "../../src/languages/csharp/runner/sdk.js";
import { plainExecutor } from "../../src/runs/plain-executor.js";
import { lacksToolchain } from "../support/toolchains.js";

const folder = mkdtempSync(join(tmpdir(), "assize-compiled-"));
const cacheDir = mkdtempSync(join(tmpdir(), "assize-cache-"));
const context = { feedback: { warn() {} }, abandoned: new AbortController().signal, inputs: [] };
const executor = openExecutor({ cacheDir }, context);
const { runAll } = plainExecutor(executor);
afterAll(async () => {
  await executor.close();
  for (const each of [folder, cacheDir]) rmSync(each, { recursive: true });
});

const call = (...args) => ({ kind: "call", name: "fill", args });

const FILL = {
  rust: 'fn fill(items: &mut [i32], name: &mut String, n: i32) {\n  print!("{n}");\n  items[0] = n;\n  name.push(\'!\');\n  assert!(n > 0, "small");\n}',
  csharp:
    'static void Fill(int[] items, StringBuilder name, int n)\n{\n  Console.Write(n);\n  items[0] = n;\n  name.Append("!");\n  if (n == 0) throw new Exception("small");\n}',
};

for (const [language, code] of Object.entries(FILL))
  test.skipIf(lacksToolchain(language))(
    `${language}: each call shows its output and its arguments`,
    async () => {
      const steps = [call([1, 2], "a", 7), call([1], "b", 0), call([1], "c", "no number")];
      expect(await runAll({ language, code }, steps, { observe: ["arguments", "stdout"] })).toMatchObject([
        { returned: null, stdout: "7", argumentsAfter: [[7, 2], "a!", 7] },
        { raised: { message: "small" }, stdout: "0", argumentsAfter: [[0], "b!", 0] },
        { raised: { text: expect.stringContaining("do not fit") }, argumentsAfter: [[1], "c", "no number"] },
      ]);
    },
  );

test.skipIf(lacksToolchain("rust"))(
  "rust: a program uses its own library, and a compiled crate",
  async () => {
    writeFileSync(join(folder, "twice.rs"), "pub fn of(n: i32) -> i32 { 2 * n }");
    execFileSync("rustc", ["--crate-type=rlib", "-Cextra-filename=-0123456789abcdef", "twice.rs"], {
      cwd: folder,
    });
    const files = {
      "src/main.rs": 'use app::answer;\nfn main() { println!("{}", twice::of(answer())); }',
      "src/lib.rs": "pub fn answer() -> i32 { 21 }",
    };
    const program = { language: "rust", files, main: "src/main.rs", environment: { libraries: [folder] } };
    expect(await runAll(program, [{ kind: "stdin", input: "" }])).toMatchObject([{ stdout: "42\n" }]);
  },
);

test.skipIf(lacksToolchain("csharp"))("csharp: a program uses an assembly", async () => {
  const { host, compiler, references } = findSdk();
  writeFileSync(
    join(folder, "Twice.cs"),
    "namespace Tools;\npublic class Twice { public static int Of(int n) => 2 * n; }",
  );
  const flags = ["-target:library", ...references.map((path) => `-reference:${path}`)];
  execFileSync(host, [join(compiler, "csc.dll"), ...flags, "Twice.cs"], { cwd: folder });
  const code = "using Tools;\nConsole.WriteLine(Twice.Of(21));";
  const program = { language: "csharp", code, environment: { libraries: [join(folder, "Twice.dll")] } };
  expect(await runAll(program, [{ kind: "stdin", input: "" }])).toMatchObject([{ stdout: "42\n" }]);
});
