/** Languages that are only recognised, so that their code is not taken for another's. */
import type { Language } from "./language.js";

export const kotlin: Language = {
  name: "kotlin",
  title: "Kotlin",
  aliases: ["kt"],
  extension: "kt",
  signs: {
    telling: [/\bfun (?:<.*> )?[\w.<>]+\(/, /^data class \w/m],
    usual: [/^[ \t]*val \w+(?::.*)? = /m],
    rank: 11,
  },
};

export const swift: Language = {
  name: "swift",
  title: "Swift",
  aliases: [],
  extension: "swift",
  signs: {
    telling: [/\bfunc \w+(?:<.*>)?\((?:_ )?\w+(?: \w+)?: /, /^import (?:Foundation|SwiftUI|UIKit)$/m],
    rank: 12,
  },
};

export const scala: Language = {
  name: "scala",
  title: "Scala",
  aliases: [],
  extension: "scala",
  signs: {
    telling: [
      /\bdef \w+(?:\[.*\])?\(.*\): [A-Z][\w[\], ]* =(?: |$)/m,
      /^(?:object \w+.*\{$|case class \w+\()/m,
    ],
    rank: 13,
  },
};

export const lua: Language = {
  name: "lua",
  title: "Lua",
  aliases: [],
  extension: "lua",
  signs: {
    telling: [/^(?:local )?function [\w.:]+\(.*\)\n(?:.*\n){0,200}?end$/m, /^[ \t]*local \w+ = /m],
    rank: 14,
  },
};

/** Much of it is not Bash, so it is not run as that. */
export const zsh: Language = {
  name: "zsh",
  title: "Zsh",
  aliases: [],
  nameInPrompts: "shell",
  isShell: true,
  extension: "zsh",
  signs: { telling: [/^#!.*\bzsh\b/, /^[ \t]*(?:setopt|autoload|zmodload) \S/m], extends: "bash" },
};
