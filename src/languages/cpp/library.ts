import type { Library } from "../../syntax/library.js";
import { words } from "../../syntax/syntax.js";

export const library: Library = {
  needs: {
    "another file of its project": { modules: /^[".]/ },
    "the network": { modules: /^(?:sys\/socket\.|curl[./])/ },
    "a database": { modules: /^(?:mysql|pqxx)(?:$|[./])/ },
    "a screen": { modules: /^(?:Q[A-Z]\w+|SDL2?|GLFW|wx)(?:$|[./])/ },
  },
  varies: { chance: /\bmt19937\w*$/, "the clock": /^time$/ },
  files: {
    reads: /\b(?:open|fopen|freopen|ifstream|readdir|exists|glob)$/,
    writes: /\b(?:ofstream|mkstemp)$/,
  },
  constants: words("std vector string map set list tuple make_tuple make_pair nullopt"),
  effects: {
    acts: /\.(?:sort|reverse|push|pop|append|insert|remove|clear)\(/,
    usesFiles: /\b(?:open|mkdir|rename|unlink)\(/,
  },
};
