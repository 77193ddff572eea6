/**
 * In cases/, each program has a table of entries such as `- 23 total | str @7`: the outcome (pass, fail, or "?" to
 * abstain), the number of CodeIF's template, what fills its slots, and the line that must decide it.
 */

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readAnswer } from "../../../src/scorers/instructions/checks/answer.js";
import { decide } from "../../../src/scorers/instructions/checks/decide.js";
import { recognise } from "../../../src/scorers/instructions/recognise.js";
import { DATA, lacksData, readJson } from "../../support/files.js";
import { CPP } from "./cases/cpp.js";
import { GO } from "./cases/go.js";
import { JAVA } from "./cases/java.js";
import { JAVASCRIPT, TYPESCRIPT } from "./cases/javascript.js";
import { PYTHON } from "./cases/python.js";
import { WORDING_IN } from "./wording.js";

const CASES = {
  python: PYTHON,
  java: JAVA,
  cpp: CPP,
  go: GO,
  typescript: TYPESCRIPT,
  javascript: JAVASCRIPT,
};
const OUTCOMES = { "+": true, "-": false, "?": null };
/** An entry for one of these demands is also one, with the opposite outcome, for its ban. */
const BANS = { 3: 4, 9: 8, 10: 11, 12: 13, 14: 15, 16: 17, 18: 19 };
/** A package that is a folder cannot be seen. */
const IMPOSSIBLE = [
  "python 36 true",
  "python 36 false",
  "python 47 true",
  "python 48 true",
  "typescript 36 false",
];

function entriesOf(table) {
  return table.split(/; |\n */).flatMap((entry) => {
    const [, sign, id, slots, line] = /^(\S) (\d+) ?(.*?)(?: ?@(\d+))?$/.exec(entry);
    const own = {
      id: Number(id),
      slots: slots.split(" | "),
      passed: OUTCOMES[sign],
      line: line && Number(line),
    };
    return BANS[id]
      ? [own, { ...own, id: BANS[id], passed: own.passed === null ? null : !own.passed }]
      : [own];
  });
}

let templates;

function sentenceOf({ id, slots }) {
  templates ??= readJson(join(DATA, "codeif/en.json"));
  const template = templates.find((each) => each.id === id);
  const values = [...slots];
  return template.instruction_format.replace(/\{\w+\}/g, () => values.shift());
}

describe.skipIf(lacksData()).each(Object.entries(CASES))("in %s", (language, cases) => {
  test.each(cases.map(([code, table], at) => [at + 1, code, table]))("program %i", async (_, code, table) => {
    const answer = await readAnswer(`\`\`\`${language}\n${code}\n\`\`\``, language);
    const wrong = entriesOf(table).flatMap((entry) => {
      const sentence = sentenceOf(entry);
      const rule = recognise(sentence, WORDING_IN[language]);
      if (!rule) return [`${sentence} → not recognised`];
      const { passed, line, source, reason } = decide(rule, answer);
      // The fence is the answer's first line.
      const isPlaced =
        !entry.line || (line === entry.line + 1 && source === code.split("\n")[entry.line - 1].trim());
      return passed === entry.passed && isPlaced ? [] : [`${sentence} → ${passed} at ${line - 1}: ${reason}`];
    });
    expect(wrong).toEqual([]);
  });
});

// JavaScript has TypeScript's reader, and lacks the syntax for several templates.
test.each(["python", "java", "cpp", "go", "typescript"])(
  "every template passes and fails in %s",
  (language) => {
    const entries = CASES[language].flatMap(([, table]) => entriesOf(table));
    const covered = [...entries.map(({ id, passed }) => `${language} ${id} ${passed}`), ...IMPOSSIBLE];
    const cells = Array.from({ length: 50 }, (_, at) =>
      [true, false].map((passed) => `${language} ${at + 1} ${passed}`),
    );
    expect(cells.flat().filter((cell) => !covered.includes(cell))).toEqual([]);
  },
);
