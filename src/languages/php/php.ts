import type { Language } from "../language.js";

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
};
