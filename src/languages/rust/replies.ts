import type { ReplyRules } from "../parts/replies.js";
import { BEFORE_MEMBER } from "../shared/c-family.js";

export const replies: ReplyRules = {
  codeLine: /^#!?\[|[;{}]$|^(?:pub |async )*fn \w+[(<]|^where\b|^\w+: .*,$/,
  main: "main",
  usage: {
    reads: /\b(?:stdin|env::args)\b|\b(?:input|read|scan)!/,
    writes: /\b(?:print|write)(?:ln)?!|\bstdout\b/,
  },
  innerFunction: /\bfn\b|\|[^|\n]{0,80}\|/,
  taskHelpers: { isReference: (before) => !BEFORE_MEMBER.test(before) },
  mergeFiles: async (files) => (await import("./merge-files.js")).mergeFiles(files),
  looseStatements: { template: "fn f() {\n%\n}", complaint: /expected item, found|non-item/ },
};
