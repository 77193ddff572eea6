import { cpp } from "../cpp/cpp.js";
import type { Language } from "../language.js";
import { INCLUDE } from "../shared/signs.js";
import { replies } from "./replies.js";
import { syntax } from "./syntax.js";

const C_FUNCTION =
  /^(?:static |unsigned |long )*(?:int|void|double|float|char|long|bool) \**\w+ ?\(.*\)\s*\{/m;

export const c: Language = {
  name: "c",
  title: "C",
  aliases: ["h"],
  extension: "c",
  signs: {
    telling: [/^#include ?<(?:std\w+|string|ctype)\.h>(?![\s\S]*(?:\bstd\b|\bvector<|#include ?<\w+>))/m],
    usual: [INCLUDE, C_FUNCTION],
    rank: 5,
  },
  syntax,
  replies,
  signatures: cpp.signatures,
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  grammar: cpp.grammar,
  edits: async () => (await import("./edits.js")).edits,
  checks: cpp.checks,
};
