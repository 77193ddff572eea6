import type { Language } from "../language.js";
import { syntax } from "./syntax.js";

export const bash: Language = {
  name: "bash",
  title: "Bash",
  aliases: ["shell", "sh"],
  nameInPrompts: "shell",
  isShell: true,
  extension: "sh",
  signs: {
    telling: [/^#!.*\b(?:ba|z|da)?sh\b/, /; ?(?:then|do)\n(?:.*\n){0,200}?[ \t]*(?:fi|done)\b/],
    usual: [/^(?:function )?\w+ ?\(\) \{\n[ \t]*(?:local|echo) /m],
    rank: 16,
  },
  syntax,
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  grammar: async () => (await import("./grammar.js")).grammar,
};
