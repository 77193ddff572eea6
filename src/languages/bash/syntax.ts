import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading } from "../../syntax/statements/rules.js";
import { type Syntax, words } from "../../syntax/syntax.js";
import { comment, string, type Token, tokens } from "../../syntax/tokens.js";

const CLOSERS: Record<string, string> = { '"': '"', "{": "}", "(": ")" };
const DEEPEST = 20;

/** Inside a word, as in `$#`, the sign is none. */
const COMMENT = comment(/#(?<![^\s;&|]#).*/);
const ESCAPE = string(/\\[\s\S]/);
const SINGLE_QUOTED = string(/\$'(?:[^'\\]|\\[\s\S])*'|'[^']*(?:'|(?<open>))/);
const QUOTED_OR_EXPANDED: Token = { ...string(/"|\$\{/), findEnd: (text, from) => findCloser(text, from, 0) };
/** The body starts on the next line, and the rest of the opening's line is code. */
const HEREDOC = string(
  /\n(?<=(?<!<)<<-? ?["'\\]?(?<word>[A-Za-z_]\w*)\b[^\n]{0,200}\n)(?:.*\n){0,300}?\t*\k<word>(?![^\n])/,
);
/** The bracket after a pattern of `case` closes nothing. */
const PATTERN_END = string(
  /\)(?<=(?:\bcase\s.{1,200}\sin\s|;;&?|;&)(?:\s|#.*\n){0,400}(?![\s#])(?:[^()\n"'\\]|"[^"\n]{0,80}"|'[^'\n]{0,80}'|\\[\s\S]){1,200}\))/,
);
/** The brackets of a regular expression need not match. */
const REGULAR_EXPRESSION = string(/ (?<==~ )(?:[^\s\\"']|\\.)+(?= )/);

const commandWord = (words: string): RegExp =>
  new RegExp(
    String.raw`\b(?:${words})(?![\w=-])(?<=(?:^|[\n;&|({"\x60]|\b(?:if|then|else|do))[ \t]{0,80}\w+)`,
    "g",
  );

export const syntax: Syntax = {
  tokens: tokens(
    COMMENT,
    ESCAPE,
    SINGLE_QUOTED,
    QUOTED_OR_EXPANDED,
    HEREDOC,
    PATTERN_END,
    REGULAR_EXPRESSION,
  ),
  lineComment: "#",
  parser: "bash",
  statements: {
    blocks: delimitedBlocks({
      endsAt: "line",
      goesOn: /\s*\{/y,
      unfinishedLine: /(?:&&|\|)$/,
      keywords: {
        opens: commandWord("if|case|for|while|until|select"),
        closes: commandWord("fi|esac|done"),
        closerFor: (opener) => ({ if: "fi", case: "esac" })[opener] ?? "done",
      },
    }),
    read,
  },
  keywords: words("case do done elif else esac fi for function if in select then time until while"),
};

function read({ shape }: Head): Reading {
  const { named, bare } =
    /^(?:function\s+(?<named>[\w:.-]+)|(?<bare>[\w:.-]+)\s*\(\s*\))/.exec(shape)?.groups ?? {};
  const name = named ?? bare;
  return name ? { kind: "function", names: [name], signature: name } : { kind: "action", names: [] };
}

/** The end of the `"…"`, `${…}` or `$(…)` whose opening stands just before `from`. Each may hold the others. */
function findCloser(text: string, from: number, depth: number): number | undefined {
  const opener = text.charAt(from - 1);
  for (let at: number | undefined = from; at !== undefined && at < text.length && depth < DEEPEST; ) {
    const char = text.charAt(at++);
    if (char === CLOSERS[opener]) return at;
    if (char === "\\") at++;
    else if (char === "$" && /[{(]/.test(text.charAt(at))) at = findCloser(text, at + 1, depth + 1);
    else if (char === "'" && opener === "(") at = text.indexOf("'", at) + 1 || undefined;
    else if (char === '"' || (char === "(" && opener === "(")) at = findCloser(text, at, depth + 1);
  }
  return undefined;
}
