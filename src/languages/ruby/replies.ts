import type { ReplyRules } from "../parts/replies.js";

export const replies: ReplyRules = {
  // A call needs no brackets, so a line that starts in lower case and does not end as a sentence does is code.
  codeLine: /^(?:[a-z_$@](?!.*\w\.$)|[A-Z]\w*(?:\.\w|::| *=))/,
  usage: {
    reads: /\b(?:gets|readlines?|STDIN|ARGV|ARGF)\b|\$stdin\b/,
    writes: /\b(?:puts|print|printf|pp)\b|(?:^|\s)p[ (]/,
    checks: /\b(?:describe|RSpec|Minitest)\b|\braise\b.*\b(?:unless|if)\b/,
    exits: /\babort\b/,
    mainGuard: /^if\b.*(?:__FILE__|\$PROGRAM_NAME)/,
    reflects: /\b(?:send|public_send|method|const_get)\b/,
  },
  // Whether `/`, `%` or `?` starts a literal can depend on what the name before it means.
  hidesBrackets: /[/%?]|<</,
  innerFunction: /\b(?:def|lambda)\b|->/,
};
