import type { Language } from "../language.js";
import { replies } from "./replies.js";
import { signatures } from "./signatures.js";
import { syntax } from "./syntax.js";
import { values } from "./values.js";

export const python: Language = {
  name: "python",
  title: "Python",
  aliases: ["py", "python3", "py3"],
  extension: "py",
  signs: {
    telling: [/^[ \t]*(?:async )?def \w+ ?\(.*\)(?: ?->.*)?:$/m, /^[ \t]*from [\w.]+ import [\w(*]/m],
    usual: [
      /^[ \t]*(?:async )?def \w+ ?\(/m,
      /^[ \t]*import [\w.]+(?: as \w+|(?:, \w+)*)$/m,
      /^[ \t]*(?:elif|for \w.* in|class \w+|except|with|if|while)\b.*:$/m,
      /\b(?:None\b|self\.|len\(|range\(|input\(\))/,
    ],
    rank: 1,
  },
  syntax,
  replies,
  signatures,
  values,
  linter: {
    name: "ruff",
    evidentRule: /^[A-Z]{1,5}\d{3,4}$/,
    open: async () => (await import("./checks/linter.js")).linter,
  },
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  projectSetUp: async () => (await import("./runner/project.js")).setUp,
  grammar: async () => (await import("./grammar.js")).grammar,
  projectTests: async () => (await import("./project-tests/rules.js")).rules,
  projectSources: async () => (await import("./sources/sources.js")).sources,
  edits: async () => (await import("./edits/edits.js")).edits,
  checks: async () => (await import("./checks/checks.js")).checks,
  coverage: async () => (await import("./coverage.js")).coverage,
  lineMarks: async () => (await import("./line-marks.js")).lineMarks,
  scenarios: async () => (await import("./scenarios/scenarios.js")).scenarios,
};
