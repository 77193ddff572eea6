import type { ReplyRules } from "../parts/replies.js";
import { BEFORE_MEMBER, CODE_LINE } from "../shared/c-family.js";

/** A brace usually has a line of its own, so a head ends with a word or a bracket. */
const HEAD =
  /^(?:(?:public|private|protected|internal|static) \S|(?:namespace|class|struct|record|enum|interface) [\w.]+(?:$|[<(]| :)|\[[A-Z].*\]$|(?:foreach|for|while|if|using|switch) \(|(?:try|else|do|finally)$|catch\b|where \w+ :)|(?:=>|=)$|^(?:=>|\.[A-Z]\w*[(<])/;

export const replies: ReplyRules = {
  codeLine: new RegExp(`${CODE_LINE.source}|${HEAD.source}`),
  main: "Main",
  usage: {
    reads: /\b(?:Read(?:Line|Key|ToEnd)?|OpenStandardInput)\(|\bConsole\.In\b/,
    writes: /\bWrite(?:Line)?\(|\bConsole\.Out\b/,
    checks: /\bAssert\b/,
    exits: /\bEnvironment\.Exit\b/,
  },
  innerFunction: /\b(?:class|delegate)\b|=>/,
  taskHelpers: {
    // Tests call a helper on the sample's class, or on an object of it.
    isReference: (before) =>
      !BEFORE_MEMBER.test(before) || !/\b(?!Solution\b|Problem\b)[A-Z]\w*\.$/.test(before),
  },
  mergeFiles: async (files) => (await import("./merge-files.js")).mergeFiles(files),
};
