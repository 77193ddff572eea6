/** Finds markers in a reply, passing over those in strings, comments and inline code. It need not know the language. */

export interface Found {
  match: RegExpExecArray;
  start: number;
  end: number;
  /** What stands before it on its line, or the end of that. */
  before: string;
  /** A fence is open. */
  isFenced: boolean;
  /** That fence is closed further on, so it was not left open by mistake. */
  isInBlock: boolean;
}

const NEAR = 200;
/** An apostrophe opens no string, and neither does a quote that is never closed on its line. */
const STRING =
  /(?<![\p{L}\d\\](?<!\b[rbfuRBFU]{1,2}))(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')(?![\p{L}\d])|`[^`\n]+`(?!`)/u;
const PATTERN = /\/(?<=(?:[(,=:]|return) ?\/)(?![/*])(?:[^/\\\n]|\\.){1,200}\/(?=[a-z]{0,6}[.,;)\n])/;
/** What else than three quotes opens a string or a comment of many lines. */
const LONG = /R"\(|(?<!\S)\/\*(?=[\s*])|`(?<=(?:[=(,+[] ?|return |[a-z])`)/;
const LONG_CLOSERS: Record<string, string> = { 'R"(': ')"', "/*": "*/" };
const COMMENT = /(?<!\S)(?:#|\/\/|-- )/;
/** A comment that has one marker is about markers. */
const SHOWS_MARKERS = /<[|｜]|<\/?[\w:]+>|\[\/?[A-Z]{4,}|◁|analysis/;

export function unquotedFinder(marker: RegExp): (text: string) => Generator<Found> {
  const tokens = [
    `(?<marker>${marker.source})`,
    "(?<fence>```+\\w?)",
    `(?<triple>"""|''')`,
    STRING.source,
    PATTERN.source,
    `(?<long>${LONG.source})`,
    `(?<comment>${COMMENT.source})`,
  ].join("|");
  const pattern = new RegExp(tokens, `gu${marker.flags.replace("u", "")}`);

  return function* find(text) {
    if (!marker.test(text)) return;
    const next = nextIndexIn(text);
    let isFenced = false;
    let comment = { start: 0, end: 0 };
    for (let from = 0; from < text.length; ) {
      pattern.lastIndex = from;
      const match = pattern.exec(text);
      if (!match) return;
      const { marker: found, fence, triple, long = triple, comment: leader } = match.groups ?? {};
      const start = match.index;
      const isInComment = start < comment.end;
      from = start + match[0].length;
      if (found !== undefined) {
        // A model that stops in a comment writes its token straight after the last word.
        const said = text.slice(Math.max(comment.start, start - NEAR), start);
        if (isInComment && (!/[\p{L}\d.!?)\]}]$/u.test(said) || SHOWS_MARKERS.test(said))) continue;
        comment = { start: 0, end: 0 };
        const near = text.slice(Math.max(0, start - NEAR), start);
        const closing = next("```", from);
        const isInBlock = isFenced && /^\n```+[ \t]*(?:\n|$)/.test(text.slice(closing - 1, closing + 20));
        yield {
          match,
          start,
          end: from,
          before: near.slice(near.lastIndexOf("\n") + 1),
          isFenced,
          isInBlock,
        };
      } else if (isInComment) continue;
      else if (fence) isFenced = !isFenced || !fence.endsWith("`");
      else if (leader) comment = { start, end: next("\n", start) };
      else if (long) {
        const closer = LONG_CLOSERS[long] ?? long;
        const end = next(closer, from);
        // One that was left open by mistake seems to end in a later block.
        if (end < Math.min(text.length, next("```", from))) from = end + closer.length;
      }
    }
  };
}

/** `indexOf` that gives the text's length for none, and remembers. It must be asked in order. */
function nextIndexIn(text: string): (wanted: string, from: number) => number {
  const known = new Map<string, number>();
  return (wanted, from) => {
    if ((known.get(wanted) ?? -1) < from) {
      const at = text.indexOf(wanted, from);
      known.set(wanted, at < 0 ? text.length : at);
    }
    return known.get(wanted) as number;
  };
}
