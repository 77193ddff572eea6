import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { sanitize, syncheck } from "../../src/index.js";
import { assize } from "../support/command.js";
import { file, jsonl, readJsonl, scratch } from "../support/files.js";

const PROMPT = 'def add(a, b):\n    """Add."""\n';
const ADD = "def add(a, b):\n    return a + b\n";
const REPLY = `Sure:\n\`\`\`python\n${ADD}\nprint(add(1, 2))\n\`\`\``;
const tasks = [0, 1, 2].map((n) => ({
  task_id: `HumanEval/${n}`,
  prompt: PROMPT,
  entry_point: "add",
  canonical_solution: "    return a + b\n",
  base_input: [[1, 2]],
  plus_input: [],
}));
const override = () => ({ env: { HUMANEVAL_OVERRIDE_PATH: file("tasks.jsonl", jsonl(tasks)) } });
const read = (path) => readFileSync(path, "utf8");

describe("sanitize", () => {
  test("finds the tasks by their ids, and writes whole programs beside the input", async () => {
    const rows = [
      { task_id: "HumanEval/0", solution: REPLY },
      { task_id: "HumanEval/1", completion: "    return a + b\nassert add(1, 1) == 3\n" },
      { task_id: "HumanEval/2", solution: ADD },
      { task_id: "HumanEval/999", completion: "    pass" },
    ];
    const path = file("gpt-4.1.jsonl", jsonl(rows));
    const { status, stdout, stderr } = await assize(
      ["sanitize", "--samples", path, "--mbpp_version=default"],
      override(),
    );
    expect([status, stdout]).toEqual([0, expect.stringContaining("Changed 2 of 4 samples")]);
    expect(stderr).toContain("1 sample of unknown tasks");
    expect(readJsonl(join(dirname(path), "gpt-4.1-sanitized.jsonl"))).toEqual([
      { task_id: "HumanEval/0", solution: ADD },
      { task_id: "HumanEval/1", solution: `${PROMPT}    return a + b\n` },
      ...rows.slice(2),
    ]);
    expect(readJsonl(path)).toEqual(rows);
  });

  test("keeps a row's other fields digit for digit", async () => {
    const others = '"seed": 12345678901234567890, "t": 1.0, "loss": NaN, "__proto__": {"2": 0, "1": 0}';
    const line = (code) => `{"task_id": "HumanEval/0", "code": ${JSON.stringify(code)}, ${others}}\n`;
    const { output } = await sanitize(file("a.jsonl", line(REPLY)), { tasks });
    expect(read(output)).toBe(line(ADD));
  });

  test("takes lists, tables and other languages, and needs no tasks", async () => {
    const script = "print(input())\n";
    const rows = [
      {
        id: "a",
        code_list: ["So:\n```js\nconst f = () => 1\nconsole.log(f())\n```", `\`\`\`python\n${script}\`\`\``],
      },
      { id: "b", response: REPLY },
    ];
    expect(readJsonl((await sanitize(file("a.json", JSON.stringify(rows, null, 2)))).output)).toEqual([
      { id: "a", code_list: ["const f = () => 1\n", script] },
      { id: "b", response: REPLY, solution: ADD },
    ]);
    const { output } = await sanitize(file("a.csv", `id,answer\na,"${REPLY}"\n`), {
      columns: { code: "answer" },
    });
    expect(readJsonl(output)).toEqual([{ id: "a", answer: ADD }]);
  });

  test("copies a folder, or rewrites it in place", async () => {
    const folder = join(scratch(), "run");
    const program = file("HumanEval_0/0.py", REPLY, folder);
    await sanitize(`${folder}/`, { tasks });
    expect([read(program), read(`${folder}-sanitized/HumanEval_0/0.py`)]).toEqual([REPLY, ADD]);
    await sanitize(folder, { tasks, inplace: true });
    expect([read(program), readdirSync(dirname(program))]).toEqual([ADD, ["0.py"]]);
  });

  test("--inplace with --debug-task keeps the other rows and the file's mode", async () => {
    const rows = [0, 1].map((n) => ({ task_id: `HumanEval/${n}`, solution: REPLY }));
    const path = file("a.jsonl", jsonl(rows));
    chmodSync(path, 0o600);
    const { status } = await assize(
      ["sanitize", path, "--inplace=True", "--debug_task", "HumanEval/1"],
      override(),
    );
    expect([status, statSync(path).mode & 0o777]).toEqual([0, 0o600]);
    expect(readJsonl(path)).toEqual([rows[0], { ...rows[1], solution: ADD }]);
  });

  test.each([
    ["a.jsonl", "{broken\n", {}, /a\.jsonl, line 2/],
    ["a.jsonl", "", { debugTask: "Other/1" }, /no sample is of the task/],
    ["a.json", "", {}, /--inplace would turn/],
  ])("--inplace leaves %s alone when it fails (case %#)", async (name, tail, options, message) => {
    const text = jsonl([{ task_id: "HumanEval/0", solution: REPLY }]) + tail;
    const path = file(name, text);
    await expect(sanitize(path, { tasks, inplace: true, ...options })).rejects.toThrow(message);
    expect([read(path), readdirSync(dirname(path))]).toEqual([text, [name]]);
  });
});

describe("syncheck", () => {
  const of = (n, solution) => ({ task_id: `HumanEval/${n}`, solution });

  test("lists what is missing, empty or unparsable, and exits with 1", async () => {
    const path = file("a.jsonl", jsonl([of(0, ""), of(0, "def add(a, b):\n    print 'a'"), of(1, REPLY)]));
    const flags = ["--dataset", "humaneval", "--nsample_check", "2", "--verbose"];
    const { status, stdout } = await assize(["syncheck", "--samples", path, ...flags], override());
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /no sample: 1\n {2}HumanEval\/2\n.*fewer than 2 samples: 1\n {2}HumanEval\/1 has 1\n/,
    );
    expect(stdout).toMatch(
      /Empty samples: 1\n.*line 1\)\n.*do not parse: 1\n.*line 2\): .*\(line 2\)\n.*sanitize: 1/,
    );
  });

  test("does not mind more samples than were asked for", async () => {
    const path = file("a.jsonl", jsonl([0, 0, 0, 1, 1, 2, 2].map((n) => of(n, ADD))));
    const { status, stdout } = await assize(["syncheck", path, "humaneval", "--nsample-check=2"], override());
    expect([status, stdout]).toEqual([0, "No problem found in 7 samples.\n"]);
  });

  test("parses other languages, and counts those that it cannot", async () => {
    const rows = [
      { id: "a", language: "go", code: "func f() int {\n\treturn 1 +\n}" },
      { id: "b", language: "java", code: "class A {\n  int f() { return 1; }\n}" },
      { id: "c", language: "js", code: "```js\nconst f = () => 1\n```" },
      { id: "d", language: "lua", code: "function f(" },
    ];
    const { badSamples, unchecked } = await syncheck(file("a.jsonl", jsonl(rows)));
    expect(badSamples.map(({ task_id, problem }) => [task_id, problem])).toEqual([
      ["a", "syntax"],
      ["c", "unsanitized"],
    ]);
    expect(unchecked).toBe(1);
  });
});

test("sanitize leaves the task's solution beside the answer, and finds the tasks of lists without ids", async () => {
  const sanitized = async (name, content, options) => {
    const out = join(scratch(), "out.jsonl");
    await sanitize(file(name, content), { out, ...options });
    return readJsonl(out);
  };
  const row = { task_id: 1, text: "Add.", code: "GOLD", test_list: ["assert add(1, 2) == 3"] };
  const [kept] = await sanitized("a.jsonl", jsonl([{ ...row, completion: REPLY }]));
  expect({ ...kept, completion: kept.completion.trim() }).toEqual({ ...row, completion: ADD.trim() });
  const listed = await sanitized("a.json", JSON.stringify([[ADD], [ADD], [ADD]]), { tasks });
  expect(listed.map(({ task_id }) => task_id)).toEqual(tasks.map(({ task_id }) => task_id));
});
