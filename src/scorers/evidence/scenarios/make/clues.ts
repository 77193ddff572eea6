/** What a statement's words say about the data that the code will be given. */
import { readOnce } from "../../../../base/recent.js";
import { escapeRegExp } from "../../../../base/text.js";

export interface Clues {
  /** The statement without its doctests. */
  prose: string;
  numbers: number[];
  /** Those that something is compared with. */
  thresholds: number[];
  quoted: string[];
  /** The columns of a table, or the keys of a record. */
  columns: string[];
  /** Fenced blocks that hold data. */
  blocks: string[];
}

const MOST_CHARACTERS = 12_000;
const MOST_MENTIONS = 12;
const QUOTED = /(?<![\w"'])(?:"([^"\n]{1,80})"|'([^'\n]{1,80})'|`([^`\n]{1,60})`)(?![\w"'])/g;
const PLACEHOLDER = /YY|MM|DD|HH|%[a-zA-Z]|\.\.\.|<\w+>$/;
const WORD = String.raw`(?:['"\x60][\w -]{1,30}['"\x60]|[A-Za-z_]\w*)(?: ?\([^()]*\))?`;
const LIST = `${WORD}(?:(?:, ?(?:and |or )?| and | or | ?[/|] ?)(?:an? )?${WORD})+`;
const COLUMNS = new RegExp(
  String.raw`\b(?:(?:col(?:umn)?s|fields|keys|headers?|attributes|properties)(?: are| is| named| like)?:? [[(]?|(?:dicts?|dictionaries|objects?|records?|rows?|each(?: \w+)?|csv|frame|df) (?:with|has|have|having) (?:an? )?)(${LIST})|\{ ?(${LIST}) ?\}`,
  "gi",
);
const ONE_COLUMN =
  /['"`]([\w ]{1,30})['"`] (?:column|key|field)|(?:column|key|field) (?:named )?['"`]([\w ]{1,30})['"`]/g;
/** One record that the prose shows, as in "rows like {'id': 1, 'name': 'Ann'}". */
export const RECORD =
  /(?<=(?:(?:like|as|e\.g\.|form|shape|dicts?|objects?|records?):? )`?\[?)\{[^{}]+:[^{}]+\}/g;
const FILLER = /^(?:the|an?|and|or|is|are|of|to|in|if|it|that|with|returns?|values?|keys?|i|we)$/i;

export function readClues(statement: string): Clues {
  // Very long runs say nothing, and would make the patterns slow.
  const text = statement.slice(0, MOST_CHARACTERS).replace(/(\w{60})\w+|(\s{40})\s+/g, "$1$2");
  const prose = text.replace(/^[ \t]*>>>.*(?:\n(?![ \t]*(?:"""|''')).*\S.*)*/gm, "").replace(/"""|'''/g, "");
  const numbers = prose.match(/(?<![\w.^:/-])\d{1,6}(?:\.\d{1,3})?(?![\d^:/]|\.\d|-\d\d-)/g) ?? [];
  const blocks = [...text.matchAll(/^```(?:te?xt|csv|jsonl?|log|ini|env|ya?ml|)\n([^`]+)^```/gm)]
    .map(([, body = ""]) => body)
    .filter((body) => !/^\s*(?:>>>|def |class |function |const |import |\w[\w.]*\(.*\))/m.test(body));
  return {
    prose,
    numbers: [...new Set(numbers.map(Number))].slice(0, 24),
    thresholds: (prose.match(/(?<=[\w)\]] [<>]=? )\d{1,6}\b(?!\.\d)/g) ?? []).map(Number).slice(0, 12),
    quoted: quotedIn(prose).slice(0, 40),
    columns: columnsIn(prose),
    blocks,
  };
}

/** Backticks mostly hold code, and some quotes hold only the form of a text. */
function quotedIn(text: string): string[] {
  const found = [...text.matchAll(QUOTED)].flatMap(([, double, single, ticked]) => {
    if (ticked === undefined) return [double ?? single ?? ""];
    return /^[A-Za-z_][\w.]*$|[(){}[\]]|: |[=|] /.test(ticked) ? [] : [ticked.replace(/^["']|["']$/g, "")];
  });
  return [...new Set(found)].filter((each) => !PLACEHOLDER.test(each));
}

function wordsOfList(list: string): string[] {
  return list
    .replace(/ ?\([^()]*\)/g, "")
    .split(/, ?(?:and |or )?| and | or | ?[/|] ?/)
    .filter((word) => !FILLER.test(word))
    .map((word) => word.replace(/^an? |['"`]/g, ""));
}

/** The first list that is not said of the result, and the columns that are named one by one. */
function columnsIn(prose: string): string[] {
  const isOfInput = ({ index }: { index: number }): boolean =>
    !/\b(?:returns?|returning|outputs?|add|new|as a)\b[^.]*$/i.test(
      prose.slice(Math.max(0, index - 90), index),
    ) && !/^\s*Returns?:/im.test(prose.slice(0, index));
  const [, listed, braced] = [...prose.matchAll(COLUMNS)].find(isOfInput) ?? [];
  const [record = ""] = [...prose.matchAll(RECORD)].find(isOfInput) ?? [];
  const keys = [...record.matchAll(/[{,] ?["']?(\w+)["']?: /g)].map(([, key = ""]) => key);
  const single = [...prose.matchAll(ONE_COLUMN)].filter(isOfInput).map(([, a, b]) => a ?? b ?? "");
  return [...new Set([...((listed ?? braced) ? wordsOfList(listed ?? braced ?? "") : keys), ...single])]
    .filter(Boolean)
    .slice(0, 8);
}

/** A name as lower-case words with spaces between them. */
export const wordsOf = readOnce((name): string =>
  name
    .replace(/([a-z])([A-Z\d])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .trim()
    .toLowerCase(),
);

/** What follows each mention of a name, to the end of its sentence. */
export const saidOf = readOnce((name, text: string): readonly string[] => {
  if (name === "") return [];
  const pattern = String.raw`(?<![\w.'"])['"\x60]?${escapeRegExp(name)}\b['"\x60]?(?=((?:[^.\n]|\.\S){0,160}))`;
  const said: string[] = [];
  for (const [, rest = ""] of text.matchAll(new RegExp(pattern, "g")))
    if (said.push(rest) === MOST_MENTIONS) break;
  return said;
});

/** The texts that a statement offers for a name, as in "status is 'paid' or 'open'" or "unit (kg, g or lb)". */
export const choicesFor = readOnce((name, { prose, columns }: Clues): readonly string[] => {
  const listed = new RegExp(
    String.raw`^ ?(?:\(|(?:is |can be |must be )?(?:one of|either):? |can be )(${LIST})`,
  );
  const found = [name, name && `${name}s`]
    .flatMap((each) => saidOf(each, prose))
    .flatMap((rest) => {
      const [, compared] = /^[\])]? ?[=!]==? ?["']([^"']*)/.exec(rest) ?? [];
      if (compared !== undefined) return [compared];
      const [, list] = listed.exec(rest) ?? [];
      if (list && !/\b(?:str|string|int|float|optional|list|None)\b/.test(list)) return wordsOfList(list);
      // In a signature or a list of names, what follows is said of something else.
      return /^[^;"'`]{0,45}["'`]/.test(rest) && !/^(?::[^,)"']*)?[,)]|^[^"'`]*[\w)\]]\[|^\]/.test(rest)
        ? quotedIn(rest.split(/[;}]|, ["']?\w+["']?\??: /)[0] ?? "")
        : [];
    });
  return [...new Set(found)].filter((each) => !columns.includes(each) && each !== name);
});

/** The names of a tuple's parts, as in "a list of (start, end) tuples". */
export function partsOfTuple({ prose }: Clues): string[] {
  const [, before, after] =
    /\((\w+(?:, \w+)+)\) (?:tuple|pair)|(?:tuples?|pairs?|list)(?: of| like)? \((\w+(?:, \w+)+)\)/.exec(
      prose,
    ) ?? [];
  return (before ?? after)?.split(", ") ?? [];
}

/** Whether the statement allows a number to be below zero, or rules that out. */
export const signOf = readOnce((name, { prose }: Clues): "any" | "positive" | "unstated" => {
  // As in "setQty to 0 or less".
  const said = saidOf(wordsOf(name), prose.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase()).map((rest) =>
    rest.slice(0, 50),
  );
  if (
    said.some((rest) =>
      /^[^,]*(?:(?:can|may|might) (?:also )?be negative|\b(?:0|zero) or (?:less|below|negative))/.test(rest),
    )
  )
    return "any";
  return said.some((rest) => /^[^,]*(?:positive|negative|at least|>=? ?[01]\b)/.test(rest))
    ? "positive"
    : "unstated";
});

/** The keys that the statement's own code reads from a variable, or from the items of a list in it. */
export function keysOf(name: string, { prose }: Pick<Clues, "prose">): string[] {
  if (!/^\w+$/.test(name)) return [];
  const reads = new RegExp(
    String.raw`\b${name}(?:\[["'](\w+)["']\]|\.get\(["'](\w+)|\??\.(?!length\b)([a-z]\w*)\b(?!\())`,
    "g",
  );
  const code = prose.match(/^```[\s\S]*?^```/gm)?.join("\n") ?? "";
  return [...new Set([...code.matchAll(reads)].map(([, index, got, field]) => index ?? got ?? field ?? ""))];
}

/** What the statement's code calls the items of a list, or else the list's name in the singular. */
export const itemNameOf = readOnce((name, { prose }: Clues): string => {
  const list = escapeRegExp(name);
  const loop = new RegExp(
    String.raw`\b(\w+) (?:in|of) (?:\w+(?:\.|\[["']))?${list}\b(?=["'\])]*(?::|\)|\]| if))|\b${list}\.(?:map|filter|forEach|some|find)\(\(?(\w+)`,
  );
  const [, variable, parameter] = (name && loop.exec(prose)) || [];
  const own = variable ?? parameter ?? "";
  const singular = name.replace(/ies$/, "y").replace(/(?<=[^s])s$|_?list$/i, "");
  return keysOf(own, { prose }).length > 0 ? own : singular === name ? "" : singular;
});
