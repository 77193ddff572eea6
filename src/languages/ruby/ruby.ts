import type { Language } from "../language.js";
import { replies } from "./replies.js";
import { signatures } from "./signatures.js";
import { syntax } from "./syntax.js";
import { values } from "./values.js";

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  aliases: ["rb"],
  extension: "rb",
  signs: {
    telling: [
      /^([ \t]*)(?:def|class|module) [\w.]+[^:{\n]*\n(?:.*\n){0,200}?\1end$/m,
      /\bdo \|\w+(?:, \w+)*\|$|\.\w+ \{ \|\w/m,
      /\bgets\.(?:to_[if]|chomp|split|strip)\b|\.\w+\(&:\w/,
    ],
    usual: [/^[ \t]*(?:puts [\w"]\S*$|require ""$|attr_\w+ :)/m, /^[ \t]*def \w+/m],
    rank: 10,
  },
  syntax,
  replies,
  signatures,
  values,
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  grammar: async () => (await import("./grammar.js")).grammar,
};
