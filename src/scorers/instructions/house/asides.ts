/** What stands around a rule: labels, examples and reasons, which change nothing, and provisos, which narrow it. */
import { masked } from "./phrases.js";

const LABEL =
  /^(?:naming|names|style|code style|imports?|errors?|error handling|exception handling|types|typing|type safety|logging|output|formatting|security|safety|docs|documentation|comments|general|async|strings|functions|modules|exports|variables|dependencies|complexity|size|control flow|concurrency|equality|paths|files|performance|rule(?: \d+)?|important|note|must|required|react|[A-Z]{1,3}-?\d+)(?::|\.| [—–-]) (?=\S+ \S)/i;
const EXAMPLE =
  /^(?:e\.g\.|i\.e\.|eg|like|such as|for example|including|even|not even|use|prefer|see|per|pep ?\d+|google|numpy style|we use|it|they|that|this|because|security|deprecated|black|prettier|\w+ \d[\d.]*\+?$)(?!\w)/i;
const ONLY_CODE = /^(?:`x*`|[^\w\s]+|[A-Z]+\d+|and|or|etc|\s)+$/;
const REASON =
  /,? (?:because|since|so that|as (?:it|they|this)|to (?:avoid|keep|prevent))\b.*$|, (?:including|even|not even|ever|period|full stop|please|no exceptions)\b.*$/i;
const EXAMPLES = /,? (?:such as|like|e\.g\.,?|for example,?) (?:`x*`|and|or|etc\.?|[ ,/])+$/i;
/** Words that make an exception, or take a rule back. */
const EXCUSING =
  /\b(?:except|exceptions? (?:is|are)|unless|exempt|fine|ok(?:ay)?|allowed|acceptable|permitted|may|can|optional|only|but|however|if|when|where|apart|other than|outside|tests?|scripts?|legacy)\b/i;

const EXCEPTION =
  /,? (?:except\b(?! (?:blocks?|clauses?|handlers?|pass|Exception)\b)|unless|other than|apart from|outside(?: of)?|excluding|not counting|besides|(?:where|when|whenever|wherever|if) (?:possible|practical|you can)|(?:in|from) (?=(?:production|non-test|library|application|app|shipped) |production$|libraries$|prod$))/i;
const SCOPE = /,? (?:in|inside|within|for|on|when|while|if|with|without|to|from|as|at) /gi;
const HEAD =
  /^((?:in|inside|for|when|outside|except|unless|where|wherever|whenever|if) [^,:]+)[,:] (.+)|^(try to|generally|(?:library|production|application|non-test) code (?:must|should|does)|libraries (?:must|should)|tests? (?:must|should)|tests?:) (.+)/i;
/** A proviso with these may hold a rule of its own, or speak of text that no check of code reads. */
const SAYS_MORE =
  /[;:]|\b(?:which|must|should|use|always|never|no|not(?! counting)|instead|rather|prefer)\b|(?:,|\band|\bn?or) \S+ \S|\b(?:in|inside|within) (?:\w+ )?(?:comments?|strings?|docstrings?|jsdoc|docs|names?|messages?|logs?)\b|\bas (?:\w+ ){0,2}names?\b/i;

/** One spelling for signs and for the ways of saying no. */
export function normalised(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/(?<![\w`(*])(\*\*|__|\*)(?=[\w`])((?:`[^`]*`|[^*`])+?)\1(?![\w`])/g, (whole, mark, words) =>
      mark === "__" && !words.includes(" ") ? whole : words,
    )
    .replace(/^(?:❌|🚫|⛔) ?(?!no\b|never|do ?n|avoid)/iu, "No ")
    .replace(/\p{Extended_Pictographic}\uFE0F?/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<![.]\.)[.;]$|(?<=\w)!+$/, "")
    .replace(/\b(?:can|may)(?:no|'| no)t\b/gi, "must not")
    .replace(/\b(do|does|must|should|is|are)n'?t\b/gi, "$1 not")
    .replace(
      /\b(?:not|never) (?:allowed|permitted|accepted)(?! to)\b|\boff[- ]limits\b|(?<=\b(?:is|are) )deprecated\b/gi,
      "forbidden",
    )
    .replace(/\bmay never\b/gi, "must never")
    .replace(
      /\b(?:is|are) (?:(?:not|never) (?:ok(?:ay)?|acceptable|welcome|tolerated)|unacceptable|out|dead|evil|a no-go|a bug|an error|rejected)(?=$|[.,;:]| [—–(-])|\bha(?:s|ve) no place(?: here| in \w+ \w+)?/gi,
      "is forbidden",
    )
    .replace(/,? before (?:you )?(?:commit|push|merg|submit|open|ship|review)\w*(?: a PR)?/gi, "")
    .replace(/^(?:remove|delete|drop|strip|get rid of|clean up) (?:all |any |the )?/i, "No ")
    .replace(/^(\d+) or more (.+) (?:is|are) (?:too many|forbidden)$/i, "Fewer than $1 $2")
    .replace(/\b(?:should|must) be (?:deleted|removed|cleaned up)$/i, "is forbidden")
    .replace(/^(.+) (?:is|are) reserved for (.+)/i, "Do not use $1 outside $2")
    .replace(/, ([^,]+) excepted$/i, ", except $1")
    .replace(/ in favou?r of .+| \((?:excluding|not counting|besides) `?(?:self|cls)\b[^()]*\)/i, "")
    .replace(/^we (?=do not|never|avoid|use|always|prefer)/i, "")
    .replace(
      /^only (\S+(?: \w+)?) (?:may|can|is allowed to|gets to|should) (?:call|use) (.+)/i,
      "Do not use $2 outside $1",
    )
    .replace(
      /^(?:only (?:use|call) (`[^;]+`|\S+)|(?:use |call )?(`[^;]+`|\S+) (?:(?:is|are) )?(?:only(?: allowed)?|allowed only|belongs? only)) in (.+)/i,
      "Do not use $1$2 outside $3",
    )
    .replace(/^(no .+?) (?:is |are )?(?:allowed|permitted)$/i, "$1");
}

function without(text: string, aside: RegExp): string {
  const found = aside.exec(masked(text));
  return found && !EXCUSING.test(found[0].replace(/\b(?:can|may|tests?|if|when)\b/g, ""))
    ? text.slice(0, found.index)
    : text;
}

/** A remark in brackets that is no example becomes a proviso. */
export function withoutAsides(sentence: string): string {
  // In "Functions: at most 30 lines", the label says what is counted.
  const text = /^(?:functions|comments|files|modules|strings)\b.*\d/i.test(sentence)
    ? sentence
    : sentence.replace(LABEL, "");
  const bracket = / \(([^()]+)\)/.exec(masked(text));
  if (!bracket) return without(without(text, REASON), EXAMPLES);
  const { 0: whole, 1: inner = "", index } = bracket;
  const rest = text.slice(0, index) + text.slice(index + whole.length);
  if (ONLY_CODE.test(inner) || (EXAMPLE.test(inner) && !EXCUSING.test(inner))) return rest;
  const words = text.slice(index + 2, index + whole.length - 1);
  if (/^(?:no|never) /i.test(inner)) return `${rest}: ${words}`;
  return EXCUSING.test(inner) || /^exclud|^not counting/.test(inner)
    ? `${rest}, except ${words.replace(/^except /, "")}`
    : text;
}

export interface Narrowed {
  clause: string;
  proviso: string;
  /** An exception only takes away. A scope, as in "type hints for attributes", can turn a demand into another. */
  isException: boolean;
}

/** The ways to part a rule from its proviso, the longest rule first. */
export function narrowings(text: string): Narrowed[] {
  const shape = masked(text);
  const exception = EXCEPTION.exec(shape);
  const starts = [...(exception ? [exception] : []), ...[...shape.matchAll(SCOPE)].reverse()];
  const tails = starts.map((start) => ({
    clause: text.slice(0, start.index),
    proviso: text.slice(start.index).replace(/^,? /, ""),
    isException: start === exception,
  }));
  const [, head, rest, subject, action] = HEAD.exec(text) ?? [];
  const proviso = head ?? subject?.replace(/ (?:must|should|does)$/, "");
  const isException = /^(?:outside|except|unless|wher|whenever|try|generally)|production|non-test/i.test(
    proviso ?? "",
  );
  const heads = proviso ? [{ clause: rest ?? action ?? "", proviso, isException }] : [];
  return [...heads, ...tails].filter(
    ({ clause, proviso }) =>
      !SAYS_MORE.test(masked(proviso)) &&
      !(/\d/.test(clause) && /\d/.test(proviso)) &&
      !/(?:\band|\bn?or|,)$/.test(clause),
  );
}
