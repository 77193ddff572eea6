/** What a model answered, apart from its reasoning and its template's tokens. Samples and judges are both read with this. */
import { END, FILLER, STRIKE, THOUGHTS, type Thought, TURN } from "./markers.js";
import { type Found, unquotedFinder } from "./unquoted.js";

type Role = "opens" | "closes" | "turn" | "filler" | "end";
type Kind = { role: Role; pattern: RegExp; row?: Thought };
type Marker = Found & Omit<Kind, "pattern">;
type Span = [start: number, end: number];

/** Where two match at one place, the earlier counts. */
const KINDS: Kind[] = [
  ...[...THOUGHTS, STRIKE].map((row) => ({ role: "closes" as const, pattern: row.closes, row })),
  { role: "filler", pattern: /^\s*<s>/ },
  ...[...THOUGHTS, STRIKE].flatMap((row) =>
    row.opens ? [{ role: "opens" as const, pattern: row.opens, row }] : [],
  ),
  { role: "turn", pattern: TURN },
  { role: "filler", pattern: FILLER },
  { role: "end", pattern: END },
];
const findMarkers = unquotedFinder(
  new RegExp(KINDS.map(({ pattern }, at) => `(?<kind${at}>${pattern.source})`).join("|"), "u"),
);

/** Reasoning that never ends leaves no answer. Text with no marker comes back as it is. */
export function finalAnswer(reply: string): string {
  const parts = answerSpans(reply).map(([start, end]) =>
    start === 0 ? reply.slice(0, end) : reply.slice(start, end).replace(/^\s*\n|^ (?=\S)/, ""),
  );
  return parts.join("\n");
}

/** The rest of the reply from where its answer starts, end tokens and all. */
export function afterReasoning(reply: string): string {
  return reply.slice(answerSpans(reply)[0]?.[0] ?? reply.length);
}

function answerSpans(reply: string): Span[] {
  const markers = markersIn(reply);
  if (markers.length === 0) return [[0, reply.length]];
  const lastCloser = new Map(markers.flatMap(({ role, row }, at) => (role === "closes" ? [[row, at]] : [])));
  let spans: Span[] = [];
  let from = 0;
  let open: Marker | undefined;
  let hasThought = false;
  const keepUntil = (end: number): void => {
    if (!open && reply.slice(from, end).trim() !== "") spans.push([from, end]);
  };

  for (const [at, marker] of markers.entries()) {
    const { role, row } = marker;
    if (open?.role === "turn") {
      // The reply repeats its prompt, up to the model's own turn.
      if (role === "turn" && isModelsTurn(marker)) [open, from] = [undefined, marker.end];
      continue;
    }
    keepUntil(marker.start);
    const isFirst = spans.length === 0 && !hasThought && !open;
    const goesOn = role === "turn" && isModelsTurn(marker) && markers[at - 1]?.role === "filler";
    if (role === "end" || (role === "turn" && !isFirst && !goesOn)) return spans;
    from = marker.end;
    if (role === "opens" || (role === "turn" && !isModelsTurn(marker))) open ??= marker;
    // A thought may hold another kind's markers, as when it drafts the form of the answer.
    else if (role === "closes" && (row === open?.row || (lastCloser.get(open?.row) ?? -1) < at || !open)) {
      if (!hasThought && (!open || row?.isHeader)) spans = [];
      [open, hasThought] = [undefined, true];
    }
  }
  keepUntil(reply.length);
  return open?.role === "opens" && spans.length === 0 ? afterHiddenCloser(reply, open) : spans;
}

function isModelsTurn({ match }: Marker): boolean {
  return /assistant|model/i.test(match[0]);
}

/** A stray quote in the reasoning can make its end look like part of a string. In a real string, a quote is near. */
function afterHiddenCloser(reply: string, { row, end }: Marker): Span[] {
  const closer = new RegExp(`(?<!["'\`?*])(?:${row?.closes.source})(?!["'\\\\]| \\p{Ll}|\`(?!\`))`, "gu");
  closer.lastIndex = end;
  const from = closer.test(reply) ? closer.lastIndex : reply.length;
  const isOfProgram = new RegExp(row?.opens?.source ?? "", "u").test(reply.slice(end, from));
  if (isOfProgram || from === reply.length) return [];
  const ending = markersIn(reply.slice(from)).find(({ role }) => role === "end");
  return [[from, ending ? from + ending.start : reply.length]];
}

/** The markers that the template meant, without those that a block of code shows or a sentence mentions. */
function markersIn(reply: string): Marker[] {
  const markers: Marker[] = [];
  /** For each kind, how many tags of a program, or in a sentence, are still to be closed. */
  const unclosed = new Map<Thought | undefined, number>();
  let isThinking = false;
  for (const found of findMarkers(reply)) {
    const { role, row } = KINDS.find((_, at) => found.match.groups?.[`kind${at}`] !== undefined) as Kind;
    const after = reply.slice(found.end, found.end + 200);
    const count = unclosed.get(row) ?? 0;
    if (!(isThinking && role === "closes" && row !== STRIKE)) {
      const previous = markers.at(-1)?.end ?? 0;
      const isNext = found.start - previous < 200 && reply.slice(previous, found.start).trim() === "";
      // A tag opens a thought only at the start of a line or a sentence.
      const startsNothing =
        row === STRIKE || (!isNext && (found.isFenced || !/^$|[.!?:] ?$/.test(found.before)));
      if (role === "opens" && row?.isTag && startsNothing) {
        const staysOpen = /\p{L} $/u.test(found.before) && !row.closes.test(after.split("\n")[0] as string);
        if (!staysOpen || row === STRIKE) unclosed.set(row, count + 1);
        continue;
      }
      if (role === "closes" && count > 0) unclosed.set(row, count - 1);
      if ((role === "closes" && count > 0) || found.isInBlock || isMention(found.before, after)) continue;
    }
    markers.push({ ...found, row, role: row === STRIKE ? "end" : role });
    if (role === "opens" || role === "closes") isThinking = role === "opens";
  }
  return markers;
}

/** Between the words of a sentence, or as an item of a list. */
function isMention(before: string, after: string): boolean {
  return (
    /(?:[\p{L},*-] |\(|\*\*)$/u.test(before) &&
    /^(?:[.,;:)*]| (?!(?:def|class|import|from|function|const) )[\p{Ll}(-])/u.test(after)
  );
}
