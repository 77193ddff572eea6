/** What stands around a rule: labels, examples and reasons, which change nothing, and provisos, which narrow it. */
import { masked } from "./phrases.js";

const LABEL =
  /^(?:naming|names|style|code style|imports?|errors?|error handling|exception handling|types|typing|type safety|logging|output|formatting|security|safety|docs|documentation|comments|general|async|strings|functions|modules|exports|variables|dependencies|complexity|size|control flow|concurrency|equality|paths|files|performance|rule(?: \d+)?|important|critical|warning|note|remember|reminder|tip|guideline|conventions?|must|should|required|mandatory|react|exceptions|type hints|type annotations|docstrings|idioms|readability|hygiene|clean-?up|debugging|syntax|structure|layout|limits|length|line length|nesting|state|globals|constants|loops|conditionals|comparisons?|promises|context|resources|file handling|i\/o|sql|secrets|dates|time|http|networking|receivers|interfaces|packages|panics?|declarations|quotes|linting|code quality|best practices?|\[\w+\]|[A-Z]{1,3}-?\d+)(?::|\.| [—–-]) (?=\S+ \S)/i;
const EXAMPLE =
  /^(?:e\.g\.|i\.e\.|eg|like|such as|for example|including|even|not even|use|prefer|see|per|pep ?\d+|google|numpy style|we use|it|they|that|this|because|security|deprecated|black|prettier|\w+ \d[\d.]*\+?$)(?!\w)/i;
const ONLY_CODE = /^(?:`x*`|[^\w\s]+|[A-Z]+\d+|and|or|etc|\s)+$/;
const REASON =
  /(?<!\b(?:except|only|unless|do)),? (?:because|since|so (?!use|prefer|do not|never|always)\w+|as (?:it|they|this|these)|(?:in order )?to (?:avoid|keep|prevent|ensure|improve|preserve|reduce|help|make (?:it|the|code|\w+ing)))\b(?:(?![.;] ).)*| for (?:better )?(?:readability|clarity|consistency|safety|security|performance|maintainability)(?: reasons)?(?=$|[.;,])|, (?:which (?:is|are|can|\w+s)|including|even|not even|ever|period|full stop|please|no exceptions)\b.*$/i;
const EXAMPLES =
  /,? (?:such as|like|e\.g\.,?|for example,?|as in) (?:`x*`|and|or|etc\.?|[ ,/]|(?<=[ ,])(?!(?:in|for|as|when|is|are|and|or) )\w+(?=$|,| or | and | (?:keep|must|should) ))+(?=$|[.;] | [—–]| (?:as|in|for|instead|rather|are|is|keep|must|should) )/i;
/** Words that make an exception, or take a rule back. */
const EXCUSING =
  /\b(?:except|exceptions? (?:is|are)|unless|exempt|fine|ok(?:ay)?|allowed|acceptable|permitted|may|can|optional|only|but|however|if|when|where|apart|other than|outside|tests?|scripts?|legacy)\b/i;

/** In brackets, these may add to a rule or narrow it. */
const ADDING =
  /^(?:and|n?or|not|plus|also|in|inside|for|on|with|without|at)\b|\b(?:must|should|always|never|max|too)\b|\d/i;

const EXCEPTION =
  /,? (?:except\b(?! (?:blocks?|clauses?|handlers?|pass|Exception)\b)|unless|other than|apart from|outside(?: of)?|excluding|not counting|besides|(?:where|when|whenever|wherever|if) (?:possible|practical|appropriate|feasible|you can)|(?:in|from) (?=(?:production|non-test|library|application|app|shipped) |production$|libraries$|prod$))/i;
const SCOPE =
  /,? (?:in|inside|within|for|on|when|while|if|with|without|to|from|as|at|after|before|that|whose) /gi;
const HEAD =
  /^((?:in|inside|within|after|for|when|outside|except|unless|where|wherever|whenever|if) [^,:]+)[,:] (.+)|^(try to|generally|(?:library|production|application|non-test) (?:code|packages) (?:must|should|does|(?=never ))|libraries (?:must|should)|tests? (?:must|should)|tests?:) ?(?<= )(.+)/i;
/** A proviso with these may hold a rule of its own, or speak of text that no check of code reads. */
const SAYS_MORE =
  /[;:]|\b(?:which|must|should|use|always|never|no|not(?! counting)|instead|rather|prefer)\b|(?:,|\band|\bn?or) \S+ \S|\b(?<!without.*)(?:in|inside|within) (?:\w+ )?(?:comments?|strings?|docstrings?|jsdoc|docs|names?|messages?|logs?)\b|\bas (?:\w+ ){0,2}names?\b/i;

function without(text: string, aside: RegExp): string {
  const found = aside.exec(masked(text));
  return found && !EXCUSING.test(found[0].replace(/\b(?:can|may|tests?|if|when)\b/g, ""))
    ? text.slice(0, found.index) + text.slice(found.index + found[0].length)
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
  if (EXCUSING.test(inner) || /^exclud|^not counting|^ignoring/.test(inner))
    return `${rest}, except ${words.replace(/^except /, "")}`;
  return ADDING.test(inner) ? text : rest;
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
  const proviso = head ?? subject?.replace(/ (?:must|should|does)?$/, "");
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
