import type { Language } from "../language.js";
import { MEMBER } from "../shared/signs.js";
import { replies } from "./replies.js";
import { signatures } from "./signatures.js";
import { syntax } from "./syntax.js";

export const csharp: Language = {
  name: "csharp",
  title: "C#",
  aliases: ["c#", "cs"],
  extension: "cs",
  signs: {
    telling: [
      /^using (?:System|Microsoft|Unity)[\w.]*;/m,
      /\bConsole\.(?:Write|Read)/,
      /\{ get;/,
      /\b(?:public|private) (?:static |async )*(?:string|bool|decimal|Task\S*|I(?:Enumerable|List)\S*) [A-Z]\w* ?\(/,
      /\b(?:public|private) (?:static )?[a-z]\w*(?<!public|private|static|async|class|record)(?:\[\])? [A-Z][a-z]\w* ?\(/,
      /\bforeach \(\w+ \w+ in /,
    ],
    usual: [MEMBER],
    rank: 7,
  },
  syntax,
  replies,
  signatures,
  runner: async () => (await import("./runner/toolchain.js")).toolchain,
  grammar: async () => (await import("./grammar.js")).grammar,
};
