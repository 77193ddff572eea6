import type { ReplyRules } from "../parts/replies.js";

export const replies: ReplyRules = {};
