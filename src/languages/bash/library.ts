import type { Library } from "../../syntax/library.js";

export const library: Library = {
  needs: {
    "another file of its project": { modules: /\.(?:ba)?sh$/ },
    "the network": { calls: /^(?:curl|wget|ssh|scp|ping)$/ },
    "a database": { calls: /^(?:psql|mysql|redis-cli)$/ },
  },
  varies: {
    chance: /^(?:shuf|uuidgen|mktemp)$/,
    "the clock": /^date$/,
    "the machine": /^(?:whoami|pwd|uname)$/,
  },
  effects: { prompts: /\bread\b[^\n;|]{0,40} -\w*p\b/ },
  errors: { syntax: /\bsyntax error near\b/, noFile: /No such file or directory/ },
};
