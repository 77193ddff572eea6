import type { Library } from "../../syntax/library.js";
import { words } from "../../syntax/syntax.js";

export const library: Library = {
  needs: {
    "another file of its project": { modules: /^\./ },
    "the network": { modules: /^net(?:\/(?:http|smtp|rpc))?$/ },
    "a database": { modules: /^database\/sql(?:$|\/)/ },
    "environment variables": { expressions: /^os\.Getenv$/ },
    "arguments on its command line": { expressions: /^os\.Args$/ },
  },
  varies: { "the clock": /\.(?:Now|Since)$/ },
  files: { reads: /\b(?:Open|ReadFile|ReadDir)$/, writes: /\b(?:Create|WriteFile)$/ },
  constants: words("make string int bool"),
  givesUp: /^panic\(/,
  calledUnnamed: /^init$/,
};
