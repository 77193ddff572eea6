import type { Language } from "../language.js";
import { replies } from "./replies.js";
import { signatures } from "./signatures.js";
import { syntax } from "./syntax.js";
import { values } from "./values.js";

export const php: Language = {
  name: "php",
  title: "PHP",
  aliases: [],
  extension: "php",
  signs: {
    telling: [/<\?php\b/, /\bfunction \w+ ?\((?:\??\w+ )?&?\$\w[\s\S]*\breturn [^;]*\$\w/, /\$this->/],
    usual: [/\$\w+ = .*;$/m],
    rank: 9,
  },
  syntax,
  replies,
  signatures,
  values,
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  grammar: async () => (await import("./grammar.js")).grammar,
};
