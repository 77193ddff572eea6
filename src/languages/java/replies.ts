import type { ReplyRules } from "../parts/replies.js";
import { BEFORE_MEMBER, CODE_LINE } from "../shared/c-family.js";

export const replies: ReplyRules = {
  codeLine: CODE_LINE,
  main: "main",
  usage: { reads: /\bSystem\.in\b/, writes: /\b(?:print(?:f|ln)?|System\.out)\b/ },
  innerFunction: /\b(?:class|new \w+\(.{0,200}\) ?\{)\b|->/,
  members: {
    memberOnly: /^\s*(?:\w+ )?(?:static|private) /,
    makePublic({ text, shape }) {
      const at = shape.split("(", 1)[0]?.search(/\bprivate\b/) ?? -1;
      return at < 0 ? text : `${text.slice(0, at)}public${text.slice(at + "private".length)}`;
    },
  },
  taskHelpers: {
    // Tests call a helper on the sample's class, or on an object of it.
    isReference: (before) => !BEFORE_MEMBER.test(before) || !/\b(?!Solution\b)[A-Z]\w*\.$/.test(before),
  },
  mergeFiles: async (files) => (await import("./merge-files.js")).mergeFiles(files),
  looseStatements: {
    template: "class A { void f() {\n%\n} }",
    complaint: /illegal start of type|<identifier> expected|class, interface, .*expected/,
  },
};
