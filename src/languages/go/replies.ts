import type { ReplyRules } from "../parts/replies.js";
import { BEFORE_MEMBER, CODE_LINE } from "../shared/c-family.js";

export const replies: ReplyRules = {
  codeLine: CODE_LINE,
  main: "main",
  usage: {
    reads: /\b(?:Stdin|fmt\.F?[Ss]can\w*)\b/,
    writes: /\b(?:print(?:ln)?|Stdout|fmt\.F?[Pp]rint\w*)\b/,
  },
  innerFunction: /\bfunc\b/,
  taskHelpers: { isReference: (before) => !BEFORE_MEMBER.test(before) },
  mergeFiles: async (files) => (await import("./merge-files.js")).mergeFiles(files),
  looseStatements: { template: "func f() {\n%\n}", complaint: /outside function body|expected declaration/ },
};
