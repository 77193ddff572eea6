import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readVerdicts } from "../../../src/scorers/instructions/read-verdicts.js";
import { loadRules } from "../../../src/scorers/instructions/rules-file.js";
import { file } from "../../support/files.js";

describe("a judge's reply", () => {
  const read = (reply, count = 3) => readVerdicts(reply, count).map((verdict) => verdict?.passed ?? null);

  test.each([
    '{"1": "Yes", "2": "No", "3": "Yes"}',
    '{"3": true, "1": true, "2": false}',
    '{"0": "Yes", "1": "No", "2": "Yes"}',
    'Sure.\n```json\n{"1": {"followed": "yes"}, "2": {"reason": "Yes, but…", "followed": "no"}, "3": {"passed": true},}\n```',
    '{"checks": [{"index": 2, "passed": false}, {"index": 1, "passed": true}, {"index": 3, "passed": true}]}',
    '[{"instruction": "Be brief", "verdict": "Yes"}, {"verdict": "No"}, {"verdict": "Yes"}]',
    '<think>{"1": "No", "2": "No", "3": "No"}</think>{"verdicts": ["Yes", "No", "Yes"]}',
    "{1: 'Yes', 2: 'No', 3: 'Yes'}",
    "['Yes', 'No', 'Yes']",
    "As xs[0] shows:\n```python\n[Yes, No, Yes]\n```",
    "Yes\nNo\nYes",
    "1. **Yes** - it does\n2) No, it recurses\nInstruction 3: PASS",
    "| # | Verdict |\n|---|---|\n| 1 | ✅ Yes |\n| 2 | ❌ No |\n| 3 | `Yes` |",
    "1. No while loops: Yes\n2. Yes or no questions only: No\n3. No globals - Yes.",
  ])("%j", (reply) => {
    expect(read(reply)).toEqual([true, false, true]);
  });

  test.each([
    ['{"1": "Yes", "3": "No", "4": "Yes"}', [true, null, false]],
    ['{"1": "Maybe", "2": null, "3": "No"}', [null, null, false]],
    [
      '{"1": {"followed": "No", "reason": "x"}, "2": {"followed": "Yes", "reason": "cut o',
      [false, true, null],
    ],
    ["1. Yes\n2. No\n2. Yes", [true, null, null]],
    ['{"0": "Yes", "1": "No"}', [null, null, null]],
    ["['Yes', 'No']", [null, null, null]],
    ["1. No loops are used anywhere\n2. Yes or No", [null, null, null]],
    ["It prints [1, 0, 1].", [null, null, null]],
    ["", [null, null, null]],
  ])("what %j does not settle stays open", (reply, expected) => {
    expect(read(reply)).toEqual(expected);
  });

  test("no reason can change a verdict, wherever the reply is cut", () => {
    const reason = fc.oneof(fc.string(), fc.constantFrom('{"1": "No"}', ", 2: 'Yes',", "\n1. No\n", "[Yes]"));
    const entries = fc.array(fc.tuple(fc.boolean(), reason), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(entries, fc.nat(200), (verdicts, cut) => {
        const reply = JSON.stringify(
          Object.fromEntries(
            verdicts.map(([yes, why], at) => [at + 1, { followed: yes ? "Yes" : "No", reason: why }]),
          ),
        );
        expect(read(reply, verdicts.length)).toEqual(verdicts.map(([yes]) => yes));
        for (const [at, passed] of read(reply.slice(0, cut), verdicts.length).entries())
          expect([null, verdicts[at][0]]).toContain(passed);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("a file of rules", () => {
  const texts = async (name, content) => (await loadRules(file(name, content))).map(({ text }) => text);
  const RULES = ["no while loops", "max-line-length: 100", "Note: be kind"];

  test.each([
    ["rules.txt", "# Ours\n\nno while loops\nmax-line-length: 100\nNote: be kind\n"],
    ["rules.txt", "\ufeffno while loops \r\nmax-line-length: 100\r\nNote: be kind"],
    ["rules.txt", Buffer.from(`\ufeff${RULES.join("\r\n")}`, "utf16le")],
    [
      "rules.md",
      "# Style\n\nFollow these rules:\n\n- no while\n  loops\n* [ ] max-line-length: 100\n\n---\n1. Note: be kind\n",
    ],
    ["rules.yaml", "- no while loops\n- max-line-length: 100\n- Note: be kind\n"],
    ["rules.yaml", "rules: [no while loops]\nmax-line-length: 100\nNote: be kind\n"],
    [
      "rules",
      "# Ours\ninstructions:\n  - text: no while loops\n  - max-line-length: 100\n  - Note: be kind\n",
    ],
    ["rules.txt", JSON.stringify(RULES)],
    ["rules.json", JSON.stringify({ format_version: 1, rules: RULES })],
  ])("%s: %j", async (name, content) => {
    expect(await texts(name, content)).toEqual(RULES);
  });

  test("a line that leads into a list is part of each item", async () => {
    const content =
      "Do not use:\n- eval\n- while loops\n\nRules:\n- In tests:\n  - no loops\n- no globals\nforbid-imports:\n  - os";
    expect(await texts("rules.md", content)).toEqual([
      "Do not use: eval",
      "Do not use: while loops",
      "In tests: no loops",
      "no globals",
      "forbid-imports: os",
    ]);
  });

  test("a heading ends a list, and may make bans of the next", async () => {
    const content =
      "Do not use:\n- eval\n# and also\n- exec\n\n## Style\n- use a for loop\n## Don't\n- use a set\n\n# Forbidden\n\n- goto";
    expect(await texts("rules.md", content)).toEqual([
      "Do not use: eval",
      "Do not use: exec",
      "use a for loop",
      "Don't: use a set",
      "Forbidden: goto",
    ]);
  });

  test.each([
    [
      "rules.txt",
      "no loops\nmax-line-lenght: 100",
      /rules.txt, line 2: there is no key "max-line-lenght".*max-line-length/,
    ],
    ["rules.yaml", "max-lines: many", /line 1: "many" is not a value for max-lines.*"max-lines: 200"/],
    ["rules.yaml", "max-lines: -1", /not a value for max-lines/],
    ["rules.yaml", "function-names: kebab-case", /not a value for function-names/],
    ["rules.yaml", "- no loops\n- 7", /line 2: 7 is no rule/],
    ["rules.yaml", "- {text: no loops, depends_on: [1]}", /line 1: depends_on must hold positions/],
    ["rules.yaml", "rules: [no loops", /line 1: not valid YAML/],
    ["rules.txt", "# Nothing yet\n", /holds no rules/],
    ["rules.txt", "no loops\n".repeat(1001), /the limit is 1000/],
  ])("a mistake in %s is named", async (name, content, message) => {
    await expect(texts(name, content)).rejects.toThrow(message);
  });
});
