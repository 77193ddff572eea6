import fc from "fast-check";
import { expect, test } from "vitest";
import {
  blocks,
  code,
  fold,
  heading,
  list,
  note,
  only,
  passage,
  section,
  sentence,
  title,
} from "../../src/report/blocks.js";
import { figure, formatPercent } from "../../src/report/figures.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderPage } from "../../src/report/page/document.js";
import { highlight } from "../../src/report/page/highlight.js";
import { column, table } from "../../src/report/table.js";
import { renderTerminal } from "../../src/report/terminal.js";
import { chip, named, quoted, strong } from "../../src/report/text.js";

const bodyOf = (content) => /<main>(?<body>.*)<\/main>/s.exec(renderPage(content)).groups.body;

const models = [
  { name: "a_1", n: 1200, rate: { value: 0.5, low: 0.25, high: 0.75 } },
  { name: "b", n: 3, rate: { value: null, low: null, high: null } },
];
const rates = table(
  models,
  [
    column("model", ({ name }) => named(name)),
    column("n", ({ n }) => n),
    column("rate", ({ rate }) => figure(rate)),
    column("why", () => "because", { holds: "words", only: "page" }),
    column(["0", "1"], ({ rate }) => ({ plot: { ...rate, axis: { min: 0, max: 1 } } }), { holds: "plots" }),
  ],
  { title: "Rates", note: "A note." },
);

test("one table serves the terminal, the page and Markdown", () => {
  const report = [title("Report"), section("Tests", [rates], { subject: "tests" }), sentence("The end.")];
  expect(
    renderTerminal(report)
      .replace(/^[┌├└].*\n/gm, "")
      .split("\n"),
  ).toEqual([
    "tests: Rates",
    "│ model │     n │                   rate │",
    "│ a_1   │ 1,200 │ 0.500 (0.250 to 0.750) │",
    "│ b     │     3 │                      – │",
    "A note.",
    "",
    "The end.",
  ]);
  expect(renderMarkdown(report).split(/\n+/)).toEqual([
    "## Report",
    "### Tests",
    "#### Rates",
    "| Model | n | Rate |",
    "| :-- | --: | --: |",
    "| `a_1` | 1,200 | 0.500 (0.250 to 0.750) |",
    "| `b` | 3 | – |",
    "A note.",
    "The end.",
    "",
  ]);
  expect(renderPage(report)).toMatch(
    /<title>Report<.*>a_1<.*0\.500<small> \(0\.250 to 0\.750\)<.*because.*<circle cx="50\.0%"/s,
  );
});

test("each medium leaves out what is for another, and what is empty", () => {
  const report = blocks(
    only("page", sentence("page"), only("terminal", sentence("nowhere"))),
    only("terminal", sentence("terminal")),
    sentence("all", { text: "!", only: "page" }),
    fold("shut", [sentence("inside")]),
    table([], [column("head", String)], { title: "empty" }),
    list([false], { title: "empty" }),
  );
  expect(renderTerminal(report)).toBe("terminal\nall");
  expect(bodyOf(report)).toBe(
    "<p>page</p><p>all!</p><details><summary>shut</summary><p>inside</p></details>",
  );
  expect(renderMarkdown(report)).toBe("all\n\n<details><summary>shut</summary>\n\ninside\n\n</details>\n");
});

test("the terminal says where the rows and items are that it leaves out", () => {
  const numbers = Array.from({ length: 31 }, (_, at) => String(at));
  const text = renderTerminal([
    table(numbers, [column("x", String)]),
    list(numbers, { rest: "See the rest." }),
  ]);
  expect(text).toMatch(/│ 29 │\n└.*\nThe report has the other rows\.\n0\n.*\n9\nSee the rest\.$/s);
});

test("intervals go under their figures in a table that would be too wide", () => {
  const columns = (length) => Array.from({ length }, () => column("rate", ({ rate }) => figure(rate)));
  expect(renderTerminal([table(models, columns(4))])).toContain("0.500 (0.250 to 0.750)");
  expect(renderTerminal([table(models, columns(5))])).toMatch(/0\.500 │\n│ \(0\.250 to 0\.750\)/);
});

test("users' text stays text in every block and medium", () => {
  const pieces = [
    "<img src=x>",
    "</pre>",
    '"',
    "`",
    "```",
    "|",
    "\\",
    "\n",
    "\u001b[2J",
    "\u202e",
    "@who",
    "http://a.example",
    "[a](b)",
    " ",
  ];
  const everywhere = (text) => [
    title(text),
    section(text, [
      heading(text),
      note([text, strong(text), chip(text), { text, hint: text }]),
      list([text], { title: text }),
    ]),
    fold(
      text,
      [
        table([text], [column(text, String), column("words", String, { holds: "words" })], {
          title: text,
          note: text,
        }),
      ],
      { isOpen: true },
    ),
  ];
  const asCode = (text) => [
    sentence(named(text), " and ", quoted(text)),
    code(text, { language: "python" }),
    passage(text),
  ];
  const staysText = (text) => {
    const all = [...everywhere(text), ...asCode(text)];
    expect(renderTerminal(all)).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(bodyOf(all)).not.toContain("<img");
    expect(bodyOf(all).match(/<\/pre>/g)).toHaveLength(2);
    const markdown = renderMarkdown(everywhere(text)).replace(/<\/?(details|summary)( open)?>/g, "");
    expect(markdown).not.toMatch(/@who|http:\/\/|[^\P{Cc}\n]/u);
    const unescaped = markdown
      .split("\n")
      .filter((line) => !line.includes("&lt;"))
      .map((line) => line.replace(/\\./g, ""));
    expect(unescaped.join("\n")).not.toContain("<");
    for (const row of unescaped.filter((line) => /^\| .* \|$/.test(line)).slice(-3))
      expect(row.match(/\|/g)).toHaveLength(3);
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }), staysText), {
    seed: 1,
  });
});

test.each([
  [sentence("- item"), "\\- item"],
  [sentence("12. item"), "12\\. item"],
  [sentence("0.5 of them"), "0.5 of them"],
  [sentence("ww", "w.a.example"), "www\u200b.a.example"],
  [sentence(quoted("a ` b")), "`` a ` b ``"],
  [code("```\n<b>"), "````\n```\n<b>\n````"],
])("Markdown starts no list, link or fence by accident: %j", (block, expected) => {
  expect(renderMarkdown([block])).toBe(`${expected}\n`);
});

test.each([
  ["rs", "fn main() {}", "fn"],
  ["c", "int f() { return 1; }", "return"],
  ["c#", "namespace A {}", "namespace"],
  ["php", "<?php function f() {}", "function"],
  ["rb", "def f; end", "def"],
  ["sh", "if true; then echo; fi", "then"],
  ["sql", "SELECT 1;", "SELECT"],
  // Not a language of Assize's, as in a run that declared it in its configuration.
  ["haskell", "module A where", "where"],
  ["bash", "if true; then :; fi", "then"],
  ["shell", "if true; then :; fi", "then"],
])("%s is highlighted", (language, text, keyword) => {
  expect(highlight(text, language)).toContainEqual({ text: keyword, kind: "keyword" });
});

test.each(["nonesuch", "../core", "python.js"])("code in %s stays plain", (language) => {
  expect(highlight("if x", language)).toEqual([{ text: "if x" }]);
});

test("the terminal breaks a long name over lines, and loses none of it", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab/-😀"), minLength: 1, maxLength: 80, size: "max" });
  const isWhole = (text) => {
    const lines = renderTerminal([table([text], [column("", (each) => each)])]).split("\n");
    return lines.join("").replace(/[ ─-╿]/g, "") === text && lines.every((line) => [...line].length <= 100);
  };
  fc.assert(fc.property(name, isWhole), { seed: 1, numRuns: 100 });
});

test("the noise of arithmetic gives 0 no sign", () => {
  expect(
    figure({ value: -1e-16, low: -1e-16, high: 0.5 }, formatPercent).map(({ text }) => text.trim()),
  ).toEqual(["0.0%", "(0.0% to 50.0%)"]);
});
