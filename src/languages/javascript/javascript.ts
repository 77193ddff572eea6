import type { Language } from "../language.js";
import { PLAIN_VALUES } from "../parts/values.js";
import { replies } from "./replies.js";
import { signatures } from "./signatures.js";
import { syntax } from "./syntax.js";

export const javascript: Language = {
  name: "javascript",
  title: "JavaScript",
  aliases: ["js", "mjs", "cjs", "jsx", "node", "nodejs"],
  extension: "js",
  signs: {
    telling: [
      /^import .* from ""|^export (?:default|const|(?:async )?function|class|interface|type) /m,
      /\bmodule\.exports\b/,
    ],
    usual: [
      /\bfunction\*? ?\w* ?[(<]/,
      /\b(?:const|let|var) [\w[{][\w, \]}]*(?::[^=\n]+)? = /,
      /\) ?=> |===|!==/,
      /\bconsole\.log\(|\brequire\(|^export /m,
      /^[ \t]*constructor ?\(|^(?:interface \w+ \{|type \w+(?:<.*>)? = )/m,
    ],
    rank: 8,
  },
  syntax,
  replies,
  signatures,
  values: { ...PLAIN_VALUES, containers: ["set"], hasUndefined: true, mapsAreObjects: true },
  linter: {
    name: "eslint",
    evidentRule: /^@typescript-eslint\/[\w-]+$/,
    open: async () => (await import("./checks/linter.js")).linter,
  },
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  projectSetUp: async () => (await import("./runner/project.js")).setUp,
  grammar: async () => (await import("./grammar.js")).grammar,
  projectTests: async () => (await import("./project-tests/rules.js")).rules,
  projectSources: async () => (await import("./sources/sources.js")).sources,
  edits: async () => (await import("./edits.js")).edits,
  checks: async () => (await import("./checks/checks.js")).checks,
  coverage: async () => (await import("./coverage.js")).coverage,
  lineMarks: async () => (await import("./line-marks.js")).lineMarks,
  scenarios: async () => (await import("./scenarios/scenarios.js")).scenarios,
};
