import { replies as c } from "../c/replies.js";
import type { ReplyRules } from "../parts/replies.js";
import { syntax } from "./syntax.js";

export const replies: ReplyRules = {
  ...c,
  accepts: ["c"],
  usage: {
    reads: new RegExp(`${c.usage.reads.source}|\\bcin\\b`),
    writes: new RegExp(`${c.usage.writes.source}|\\b(?:cout|print(?:ln)?)\\b`),
  },
  innerFunction: /\bclass\b|->|\]\s?\(/,
  mergeFiles: async (files) => (await import("../c/merge-files.js")).mergeFiles(files, syntax),
};
