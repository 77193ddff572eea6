import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { openExecutor } from "../../src/execution/executor.js";
import { whyNoAnswer } from "../../src/execution/observation.js";
import { Sections } from "../../src/execution/steps/sections.js";
import { plainExecutor } from "../../src/runs/plain-executor.js";
import { lacksToolchain } from "../support/toolchains.js";

const folder = mkdtempSync(join(tmpdir(), "assize-executor-"));
const context = { feedback: { warn() {} }, abandoned: new AbortController().signal, inputs: [] };
const executor = openExecutor({ cacheDir: join(folder, "cache") }, context);
const { run, runAll } = plainExecutor(executor);
afterAll(() => executor.close().finally(() => rmSync(folder, { recursive: true })));

const python = (code) => ({ language: "python", code });
const call = (name, ...args) => ({ kind: "call", name, args });
const results = (seen) =>
  seen.map(({ returned, raised, failure }) => failure?.text ?? raised?.text ?? returned);

const ACT = python(`import os, random
def act(mode):
    while mode == "hang": pass
    if mode == "exit": os._exit(3)
    if mode == "raise": raise KeyError("no such key")
    return random.random() if mode == "random" else mode
`);

describe("steps", () => {
  test("each gets one observation, and a new process goes on after a crash or a timeout", async () => {
    const steps = [1, "raise", "exit", "hang", { a: [1.5, 2n ** 70n, new Set([1])] }].map((mode) =>
      call("act", mode),
    );
    const seen = await runAll(ACT, steps, { seconds: 0.2 });
    expect(seen).toMatchObject([
      { returned: 1 },
      { raised: { type: "KeyError", message: "'no such key'", text: "KeyError: 'no such key' (line 5)" } },
      { failure: { kind: "error", text: "it exited with status 3" } },
      { failure: { kind: "timeout" }, cpu: 0.2 },
      { returned: { a: [1.5, 2n ** 70n, new Set([1])] } },
    ]);
    expect(Object.keys(seen[0]).sort()).toEqual(["cpu", "returned"]);
  });

  test("a result comes while the program runs, and leaving the loop ends it", async () => {
    const steps = [call("act", 1), call("act", "hang")];
    const seen = [];
    for await (const each of run(ACT, steps, { seconds: 3600 })) {
      seen.push(each.returned);
      break;
    }
    expect(seen).toEqual([1]);
  });

  test("standard input, test code and commands can follow each other", async () => {
    const program = python(
      "def twice(n): return 2 * n\nif __name__ == '__main__': print(twice(int(input())))",
    );
    const seen = await runAll(
      program,
      [
        { kind: "stdin", input: "21\n" },
        { kind: "script", code: "print('hi')\nassert twice(1) == 2\nassert twice(2) == 5", goesOn: true },
        { kind: "command", line: "python3 solution.py; echo oops >&2; exit 2", input: "4\n" },
      ],
      { observe: ["stdout"] },
    );
    expect(seen).toMatchObject([
      { stdout: "42\n", exitCode: 0 },
      { stdout: "hi\n", tests: { passed: 1, failed: [{ index: 1, expected: "5", actual: "4" }] } },
      { stdout: "8\n", stderr: "oops\n", exitCode: 2, failure: { kind: "error" } },
    ]);
  });

  test("a command's pipelines survive the warden's watch on forks", async () => {
    const line = "i=0; while [ $i -lt 100 ]; do true | true | true || exit 9; i=$((i+1)); done";
    expect(await runAll(ACT, [{ kind: "command", line }], { seconds: 20 })).toMatchObject([{ exitCode: 0 }]);
  });

  test("those that cannot start all get the reason", async () => {
    const steps = [call("act", 1), call("act", 2)];
    const failures = async (...given) => (await runAll(...given)).map(({ failure }) => failure);
    const twice = (failure) => [failure, failure];
    expect(await failures(python("1 / 0"), steps)).toMatchObject(twice({ kind: "error", stage: "load" }));
    expect(await failures({ language: "js", code: "let (" }, steps)).toMatchObject(
      twice({ kind: "error", stage: "build" }),
    );
    await expect(runAll({ language: "kotlin", code: "" }, steps)).rejects.toMatchObject({
      why: "unsupported_language",
    });
    const hanging = [call("act", "hang"), call("act", 1)];
    expect(await failures(ACT, hanging, { totalSeconds: 0.2 })).toMatchObject([
      { kind: "timeout", isTotal: true },
      { stage: "waiting" },
    ]);
  });

  test.each(["../b.py", "/b.py", "a.py/b.py", "assize-input"])("a file cannot lie at %s", async (path) => {
    const program = { language: "python", files: { "a.py": "", [path]: "" }, main: "a.py" };
    await expect(runAll(program, [call("f")])).rejects.toThrow(`"${path}"`);
  });

  test.each([{ timeout: 2 }, { seconds: 0 }, { observe: ["args"] }])("%j are no options", async (options) => {
    await expect(runAll(ACT, [call("act", 1)], options)).rejects.toThrow("executor.run: options");
  });

  test.each(
    [
      ["javascript", "function f() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700); }"],
      ["java", "class Solution { void f() throws Exception { Thread.sleep(700); } }"],
      ["csharp", "class Solution { void f() => Thread.Sleep(700); }"],
      ["php", "function f() { usleep(700000); }"],
      ["ruby", "def f = sleep(0.7)"],
    ].filter(([language]) => !lacksToolchain(language)),
  )("waiting is not a call's time in %s", async (language, code) => {
    const [seen] = await runAll({ language, code }, [call("f")]);
    expect(whyNoAnswer(seen)).toBeUndefined();
    expect(seen.cpu).toBeLessThan(0.6);
  });

  test.skipIf(lacksToolchain("bash"))("the harness's own files are not among those written", async () => {
    const script = { kind: "script", code: "f; [ -f made ]" };
    const [{ files }] = await runAll({ language: "bash", code: "f() { : > made; }" }, [script], {
      observe: ["files"],
    });
    expect(Object.keys(files)).toEqual(["made"]);
  });

  test.runIf(process.platform === "linux")(
    "a pair of packet sockets, as Rust starts programs with, joins only its ends",
    async () => {
      const program = python(`import socket
def f():
    a, b = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    a.sendmsg([b"hi"], [], 0, "elsewhere")
    return b.recv(2).decode()`);
      expect(results(await runAll(program, [call("f")]))).toEqual(["hi"]);
    },
  );
});

test("the cache replays a run only if all that it was given is the same", async () => {
  const steps = [call("act", "random"), call("act", "random")];
  let first;
  for await (const seen of run(ACT, steps)) {
    first = seen.returned;
    break;
  }
  const whole = results(await runAll(ACT, steps));
  expect(whole).toEqual([first, expect.any(Number)]);
  expect(results(await runAll(ACT, steps))).toEqual(whole);
  for (const other of [
    [ACT, steps, { seconds: 5 }],
    [ACT, steps, { cache: false }],
    [ACT, [steps[0], call("act", 1)]],
    [{ language: "python", files: { "solution.py": ACT.code, data: "" }, main: "solution.py" }, steps],
  ])
    expect(results(await runAll(...other))[0]).not.toBe(first);
});

test("only plain files that a step wrote or changed come back, as far as they fit", async () => {
  const code = `import os
def write(name):
    os.makedirs("out", exist_ok=True)
    open("out/" + name, "w").write(name)
    open("changed", "w").write("new")
    open("huge", "wb").write(bytes(20 << 20))
    os.symlink("same", "link")
    os.symlink("out", "linked")
    os.mkfifo("pipe")
`;
  const program = { language: "python", files: { "a.py": code, same: "old", changed: "old" }, main: "a.py" };
  const seen = await runAll(program, [call("write", "x"), call("write", "y")], {
    observe: ["files"],
    processPerCall: true,
  });
  expect(seen.map(({ files }) => files)).toEqual(
    ["x", "y"].map((name) => ({ [`out/${name}`]: Buffer.from(name), changed: Buffer.from("new") })),
  );
});

test("a program sees the libraries of its own environment", async () => {
  const modules = join(folder, "modules");
  mkdirSync(modules);
  writeFileSync(join(modules, "greeting.py"), "WORD = 'hello'");
  const program = python("def f():\n    import greeting\n    return greeting.WORD");
  const steps = [call("f"), { kind: "command", line: "python3 -c 'import greeting'" }];
  expect(await runAll({ ...program, environment: { libraries: [modules] } }, steps)).toMatchObject([
    { returned: "hello" },
    { exitCode: 0 },
  ]);
  expect(await runAll(program, steps)).toMatchObject([
    { raised: { type: "ModuleNotFoundError" } },
    { exitCode: 1 },
  ]);
});

test.each([
  [
    "python",
    "class Stack:\n    def __init__(self, *items): self.items = list(items)\n    def push(self, item): self.items.append(item)\n    def pop(self): return self.items.pop()\ndef one(): return 1",
  ],
  [
    "typescript",
    "export class Stack<T> { items: T[]; constructor(...items: T[]) { this.items = items }\n push(item: T) { this.items.push(item) }\n async pop() { return this.items.pop() } }\nconst one = () => 1;",
  ],
])("objects in %s keep their state between method calls", async (language, code) => {
  const method = (name, more) => ({ kind: "method", name, ...more });
  const seen = await runAll({ language, code }, [
    { kind: "construct", name: "Stack" },
    { kind: "construct", name: "Stack", args: [7], object: "other" },
    method("push", { args: [3] }),
    method("pop", { object: "other" }),
    call("one"),
    method("pop"),
    { kind: "construct", name: "Queue" },
    method("pop"),
  ]);
  expect(results(seen)).toEqual([
    ...[null, null, null, 7, 1, 3],
    expect.stringMatching(/no class.* Queue/),
    expect.stringMatching(/no object/),
  ]);
});

/** `grow` prints its list's length, doubles its first item with a function of another file, and fails on a negative one. */
const PROGRAMS = {
  python: {
    "app/main.py": `from .util import twice
print("loading")
def grow(items):
    print(len(items))
    items[0] = twice(items[0])
    if items[0] < 0: raise ValueError("negative")
    return items[0]`,
    "app/util.py": "def twice(n): return 2 * n",
  },
  typescript: {
    "app/main.ts": `import { twice } from "../lib/util.js";
console.log("loading");
export function grow(items: number[]) {
  console.log(items.length);
  items[0] = twice(items[0]);
  if (items[0] < 0) throw new RangeError("negative");
  return items[0];
}`,
    "lib/util.ts": 'import { TWO } from "./two.mjs";\nexport const twice = (n: number) => TWO * n;',
    "lib/two.mjs": "export const TWO = 2;",
  },
  java: {
    "app/Solution.java": `package app;
import lib.Util;
public class Solution {
  static { System.out.println("loading"); }
  int grow(int[] items) {
    System.out.println(items.length);
    items[0] = Util.twice(items[0]);
    if (items[0] < 0) throw new IllegalStateException("negative");
    return items[0];
  }
}`,
    "lib/Util.java": "package lib;\npublic class Util { public static int twice(int n) { return 2 * n; } }",
  },
  cpp: {
    "app/main.cpp": `#include "../lib/util.h"
int grow(std::vector<int>& items) {
  std::cout << items.size() << "\\n";
  items[0] = twice(items[0]);
  if (items[0] < 0) throw std::range_error("negative");
  return items[0];
}`,
    "lib/util.h": "int twice(int n);",
    "lib/util.cpp": '#include "util.h"\nint twice(int n) { return 2 * n; }',
  },
  go: {
    "main.go": `package main
import "fmt"
func grow(items []int) int {
	fmt.Println(len(items))
	items[0] = twice(items[0])
	if items[0] < 0 { panic("negative") }
	return items[0]
}`,
    "twice.go": 'package main\nimport "example.com/app/lib"\nfunc twice(n int) int { return lib.Two * n }',
    "lib/lib.go": 'package lib\nimport "strings"\nvar Two = len(strings.Fields("a b"))',
    "go.mod": "module example.com/app\n",
  },
};

test.skipIf(lacksToolchain("java", "cpp", "go")).each([
  ["python", "ValueError"],
  ["typescript", "RangeError"],
  ["java", "IllegalStateException"],
  ["cpp", "std::range_error"],
  ["go", "panic"],
])("in %s, a program of several files shows its arguments, output and exceptions", async (language, type) => {
  const files = PROGRAMS[language];
  const program = { language, files, main: Object.keys(files)[0] };
  const steps = [call("grow", [2, 5]), call("grow", [-1]), call("grow", [4, 4, 4])];
  expect(await runAll(program, steps, { observe: ["arguments", "stdout"] })).toMatchObject([
    { returned: 4, argumentsAfter: [[4, 5]], stdout: "2\n" },
    { raised: { type, message: "negative" }, argumentsAfter: [[-2]], stdout: "1\n" },
    { returned: 8, argumentsAfter: [[8, 4, 4]], stdout: "3\n" },
  ]);
});

test.skipIf(lacksToolchain("cpp"))(
  "an argument that C++ takes by value is unchanged, and its objects are unsupported",
  async () => {
    const program = {
      language: "cpp",
      code: "int f(std::vector<int> v, std::string& s) { v.clear(); s += '!'; return 1; }",
    };
    const [seen] = await runAll(program, [call("f", [1, 2], "a")], { observe: ["arguments"] });
    expect(seen).toMatchObject({ returned: 1, argumentsAfter: [[1, 2], "a!"] });
    await expect(runAll(program, [{ kind: "construct", name: "A" }])).rejects.toThrow("cannot be run in C++");
  },
);

test("output is cut at its markers however it arrives", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("<", "m", "é", "\n") }), { minLength: 1 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 9 }), (parts, size) => {
      const sections = new Sections("<mm>");
      const bytes = Buffer.from(parts.join("<mm>"));
      for (let at = 0; at < bytes.length; at += size) sections.push(bytes.subarray(at, at + size));
      expect(parts.map((_, at) => sections.text(at))).toEqual(parts);
    }),
    { seed: 1 },
  );
});
