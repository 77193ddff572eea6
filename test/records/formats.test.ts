import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import writeXlsx from "write-excel-file/node";
import { DATA, file, jsonl, lacksData, ROOT } from "../support/files.js";
import { essentials, read } from "../support/read.js";

const ROWS = [
  {
    task_id: "a",
    model: "m",
    problem: "Add “one”, for 5 €; café.",
    code: 'def f(x):\n    return x + 1  # "ok"\n',
    label: 1,
  },
  { task_id: "b", model: "m", problem: "Halve it.", code: "    return x / 2", label: 0.5 },
];
const NAMES = Object.keys(ROWS[0]);
const quote = (cell) => (/[",;\t\n|]/.test(cell) ? `"${String(cell).replaceAll('"', '""')}"` : cell);
const table = (separator = ",", header = NAMES) =>
  `${[header, ...ROWS.map(Object.values)].map((cells) => cells.map(quote).join(separator)).join("\n")}\n`;
const keyed = Object.fromEntries(ROWS.map(({ task_id, ...rest }) => [task_id, rest]));
const workbook = (sheets) =>
  writeXlsx(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

describe("a file as people save it gives the clean file's samples", () => {
  test.each(
    Object.entries({
      "JSON Lines": jsonl(ROWS),
      "blank lines and no final newline": `\n${jsonl(ROWS).replace("\n", "\n  \n\n").trimEnd()}`,
      "JSON Lines in a Markdown fence": `\`\`\`json\n${jsonl(ROWS)}\`\`\`\n`,
      "two marked files joined by cat": ROWS.map((row) => `\ufeff${jsonl([row])}`).join(""),
      "a JSON list": JSON.stringify(ROWS),
      "an indented list with a comment and trailing commas": `// export\n${JSON.stringify(ROWS, null, 2)
        .replace(/\n {2}\}/g, ",\n  }")
        .replace(/\n\]/, ",\n]")}`,
      "indented objects one after another": ROWS.map((row) => JSON.stringify(row, null, 2)).join("\n"),
      "objects keyed by id": JSON.stringify(keyed, null, 1),
      "a wrapper": JSON.stringify({
        meta: { v: 1 },
        model: "m",
        samples: ROWS.map(({ model: _, ...rest }) => rest),
        total: 2,
      }),
      "lists by column": JSON.stringify(
        Object.fromEntries(NAMES.map((name) => [name, ROWS.map((row) => row[name])])),
      ),
      "a wrapper whose model comes last": JSON.stringify({
        data: ROWS.map(({ model: _, ...rest }) => rest),
        model: "m",
      }),
      "pandas' split layout": JSON.stringify({
        columns: NAMES,
        index: [0, 1],
        data: ROWS.map(Object.values),
      }),
      "names run together": table(",", ["TASKID", ...NAMES.slice(1)]),
      "keys in camel case": jsonl(ROWS).replaceAll("task_id", "taskId"),
      CSV: table(),
      TSV: table("\t"),
      pipes: table("|"),
      "CSV in a Markdown fence": `\`\`\`csv\n${table()}\`\`\`\n`,
      "full-width digits": table().replace("0.5", "０．５"),
      "semicolons and decimal commas": table(";").replace("0.5", "0,5"),
      "Excel's sep line": `sep=;\n${table(";")}`,
      "a BOM and CRLF": `\ufeff${table().replaceAll("\n", "\r\n")}`,
      "CR alone": table().replaceAll("\n", "\r"),
      "title rows": `Results, "week 3",,,\nModel,gpt\n\n${table()}`,
      "empty rows and a repeated header": `${table().replace("\nb,", `\n,,,,\n\n${NAMES}\nb,`)}\n\n`,
      "headers in another case, with spaces": table(",", ["Task ID", " MODEL", "Problem ", "Code", "Label"]),
      "UTF-16 with a mark": iconv.encode(table("\t"), "utf-16le", { addBOM: true }),
      "big-endian UTF-16": iconv.encode(jsonl(ROWS), "utf-16be", { addBOM: true }),
      "Windows-1252": iconv.encode(table(";"), "windows-1252"),
      gzip: gzipSync(jsonl(ROWS)),
      "gzip around UTF-16": gzipSync(iconv.encode(table(), "utf-16le", { addBOM: true })),
    }),
  )("%s", async (_name, content) => {
    // The content decides, whatever the name says.
    for (const name of ["x.csv", "x.json", "x"])
      expect((await read(file(name, content))).samples.map(essentials)).toEqual(ROWS);
  });

  test("a workbook, with a notes sheet first and a title above the table", async () => {
    const content = await workbook({
      Notes: [["Read me"]],
      Data: [["Week 3"], [], NAMES, Object.values(ROWS[0]), [], Object.values(ROWS[1])],
    });
    expect((await read(file("x.xlsx", content))).samples.map(essentials)).toEqual(ROWS);
  });
});

test("of two sheets with samples, one is read, the other is named, and --sheet chooses", async () => {
  const path = file("x.xlsx", await workbook({ One: [["code"], ["1"]], Two: [["code"], ["2"]] }));
  expect((await read(path)).summary.warnings[0]).toMatch(/read the sheet "One" and not "Two"/);
  expect((await read(path, { sheet: "Two" })).samples[0].code).toBe("2");
  await expect(read(path, { sheet: "Three" })).rejects.toThrow(/Its sheets are: One, Two/);
});

test("another encoding is a warning, and --encoding reads it", async () => {
  const path = file("x.csv", iconv.encode("problem,code\nПривет,x\n", "windows-1251"));
  expect((await read(path)).summary.warnings[0]).toMatch(/x.csv is not UTF-8.*--encoding/);
  expect((await read(path, { encoding: "windows-1251" })).samples[0].problem).toBe("Привет");
});

test("an accent that comes late in a file from Excel is read rightly", async () => {
  const text = `problem,code\n${`${"plain ".repeat(500)},x\n`.repeat(100)}“Café” for 2 €,y\n`;
  const { samples } = await read(file("x.csv", iconv.encode(text, "windows-1252")));
  expect(samples.at(-1).problem).toBe("“Café” for 2 €");
});

test("English prose with one accent stays UTF-8", async () => {
  const problem = `Café. ${"Return the sum of the items that are in the list and the one that is not. ".repeat(20)}`;
  expect((await read(file("x.csv", `problem,code\n${problem},x\n`))).samples[0].problem).toBe(problem);
});

test("a file in two encodings is refused, and never read with damage unasked", async () => {
  const path = file(
    "x.csv",
    Buffer.concat([Buffer.from(`problem,code\n${"é,x\n".repeat(2000)}`), Buffer.from("é,y\n", "latin1")]),
  );
  await expect(read(path)).rejects.toThrow(/x.csv starts as UTF-8.*--encoding utf-8/);
  expect((await read(path, { encoding: "utf-8" })).samples.at(-1).problem).toBe("\ufffd");
});

test("UTF-16 without a mark needs --encoding, and the message says so", async () => {
  const path = file("x.csv", iconv.encode("problem,code\nAdd.,x\n", "utf-16le"));
  await expect(read(path)).rejects.toThrow(/--encoding utf-16/);
  expect((await read(path, { encoding: "utf-16" })).samples[0].problem).toBe("Add.");
});

test.each([
  "pyarrow-snappy.parquet",
  "pyarrow-gzip.parquet",
  "pyarrow-zstd.parquet",
  "polars.parquet",
  "pyarrow-lz4.feather",
  "pyarrow-zstd.feather",
  "pyarrow-stream.arrow",
  "polars.arrow",
  "pandas.csv",
  "pandas.xlsx",
  "pandas-columns.json",
])("%s, plain and gzipped", async (name) => {
  const path = join(ROOT, "test/fixtures", name);
  for (const source of [path, file("x.gz", gzipSync(readFileSync(path)))]) {
    expect(
      (await read(source)).samples.map(({ id, model, problem, code }) => [id, model, problem, code]),
    ).toEqual([
      ["1#0", "a", "Add “one”.", "  x + 1\n"],
      ["1#1", "b", "Add “one”.", "x + 2"],
      ["1#2", "b", "Add “one”.", "x+1"],
      ["9007199254740993#0", "a", "Négate.", "-x".repeat(200)],
    ]);
  }
});

test.each([
  ["fix.py", "id, code, prompt = load()\nprint(code)\n", "python"],
  ["list.py", "[print(x) for x in range(3)]\n", "python"],
  ["call.js", "run(\n  id,\n  code,\n);\n", "javascript"],
  ["doc.py", 'def f():\n    """\n```python\nf()\n```\n"""\n', "python"],
  ["script", "def f():\n    return None\n", "python"],
])("the source file %s is one sample, whole", async (name, code, language) => {
  expect((await read(file(name, code), { problem: "Do it." })).samples).toMatchObject([
    { code, language, problem: "Do it." },
  ]);
});

describe.skipIf(lacksData())("real files", () => {
  test("EvalPlus's samples join their tasks", async () => {
    const { samples } = await read(join(DATA, "evalplus/samples/gpt-4-2023.jsonl"), {
      tasks: join(DATA, "evalplus/HumanEvalPlus-Mini.jsonl.gz"),
    });
    expect(samples).toHaveLength(164);
    expect(samples[0]).toMatchObject({ id: "HumanEval/0#0", model: "gpt-4-2023", language: "python" });
    expect(samples[0].code.match(/def has_close_elements/g)).toHaveLength(1);
    expect(samples.every(({ problem, reference }) => reference[0].startsWith(problem))).toBe(true);
  });

  test("chat replies give up their programs", async () => {
    const { samples } = await read(join(DATA, "evalplus/samples/qwen3-coder-480b.raw.jsonl"));
    const others = samples.filter(({ code }) => code.includes("```") || !code.includes("def "));
    expect(others.map(({ code }) => code)).toEqual(["Request timed out."]);
  });

  test.each(Object.entries({ python: "python", js: "javascript", java: "java", cpp: "cpp", go: "go" }))(
    "HumanEval-X's %s is recognised",
    async (name, language) => {
      const { samples } = await read(join(DATA, `humaneval-x/samples/${name}_test_results.jsonl`));
      expect(samples.map((sample) => sample.language)).toEqual(Array(164).fill(language));
    },
  );

  test("CoderEval's CSV, whose cells span lines", async () => {
    const columns = { code: "generated_code", task_id: "target_id", model: "generated_by", label: "is_pass" };
    const { summary, results } = await read(join(DATA, "judge-replies/codereval/python.csv"), { columns });
    expect([summary.samples, summary.tasks, results.filter(({ label }) => label === 1).length]).toEqual([
      1477, 191, 528,
    ]);
  });
});

test("TSV that was written with no quoting keeps its quotes", async () => {
  const { samples } = await read(file("x.tsv", 'problem\tcode\np\t"""Doc.""" + x\np\tprint("a")\n'));
  expect(samples.map(({ code }) => code)).toEqual(['"""Doc.""" + x', 'print("a")']);
});
