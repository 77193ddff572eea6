import type { ReplyRules } from "../parts/replies.js";
import { BEFORE_MEMBER, CODE_LINE } from "../shared/c-family.js";
import { syntax } from "./syntax.js";

export const replies: ReplyRules = {
  codeLine: CODE_LINE,
  main: "main",
  usage: {
    reads: /(?<![.\w])(?:open|scanf|getchar|getline|f?gets|fread)\s?\(|\b(?:stdin|argv)\b/,
    writes: /\b(?:printf|puts|putchar|stdout)\b/,
  },
  hidesBrackets: /^#\s*(?:if|define)/m,
  taskHelpers: { isReference: (before) => !BEFORE_MEMBER.test(before) },
  mergeFiles: async (files) => (await import("./merge-files.js")).mergeFiles(files, syntax),
  looseStatements: {
    template: "void f() {\n%\n}",
    complaint: /expected (?:identifier|unqualified-id|declaration)/,
  },
};
