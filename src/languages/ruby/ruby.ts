import type { Language } from "../language.js";

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  aliases: ["rb"],
  extension: "rb",
  signs: {
    telling: [
      /^([ \t]*)(?:def|class|module) [\w.]+[^:{\n]*\n(?:.*\n){0,200}?\1end$/m,
      /\bdo \|\w+(?:, \w+)*\|$|\.\w+ \{ \|\w/m,
    ],
    usual: [/^[ \t]*(?:puts [\w"]\S*$|require ""$|attr_\w+ :)/m, /^[ \t]*def \w+/m],
    rank: 10,
  },
};
