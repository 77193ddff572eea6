/** How a program is found in a reply, and made ready to run. */
export type ReplyRules = Record<string, never>;
