import type { Language } from "../language.js";
import { INCLUDE } from "../shared/signs.js";
import { replies } from "./replies.js";
import { signatures } from "./signatures.js";
import { syntax } from "./syntax.js";

export const cpp: Language = {
  name: "cpp",
  title: "C++",
  aliases: ["c++", "cc", "cxx", "hpp"],
  extension: "cpp",
  signs: {
    telling: [/\bstd::\w/, /^using namespace /m, /^#include ?<(?:\w+|bits\/.*)>/m],
    usual: [INCLUDE, /\bvector</, /^[ \t]*(?:public|private):$|^template ?</m, /\bcout ?<<|\bcin ?>>/],
    rank: 4,
  },
  syntax,
  replies,
  signatures,
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  grammar: async () => (await import("./grammar.js")).grammar,
  edits: async () => (await import("./edits.js")).edits,
  checks: async () => (await import("./checks/checks.js")).checks,
  coverage: async () => (await import("./coverage.js")).coverage,
};
