import type { Language } from "../language.js";

export const bash: Language = {
  name: "shell",
  title: "Bash",
  aliases: ["sh", "bash", "zsh"],
  extension: "sh",
  signs: {
    telling: [/^#!.*\b(?:ba|z|da)?sh\b/, /; ?(?:then|do)\n(?:.*\n){0,200}?[ \t]*(?:fi|done)\b/],
    usual: [/^(?:function )?\w+ ?\(\) \{\n[ \t]*(?:local|echo) /m],
    rank: 16,
  },
};
