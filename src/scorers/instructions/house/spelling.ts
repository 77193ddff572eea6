/** One spelling for signs, and for the many ways of saying no or of giving a limit. */
import { escapeRegExp } from "../../../base/text.js";
import { BUILT_IN } from "../../../languages/list.js";

const LANGUAGE = `(?:${BUILT_IN.map(({ title }) => escapeRegExp(title)).join("|")}|TS|JS)`;
/** What to do with a thing that is over its limit. */
const CURE =
  "(?:split|break|broken|refactor|extract|decompose|rework|simplif|flatten|reject|too (?:long|many|big|deep|complex|much)|smell|(?:options?|config|params?|parameter) (?:object|struct)|(?:an?|single) (?:object|struct|dataclass))";
const OVER =
  "(?:\\b(?:(?:more|longer|deeper|greater) than|over|above|beyond|past|exceed\\w*) \\w+|\\w+ or more|\\d+\\+)";
const NO = "(?:do not|never|avoid|always|use|write|prefer|no)";

// biome-ignore format: a table
const SPELLINGS: [from: RegExp | string, to: string][] = [
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/^(?:❌|🚫|⛔) ?(?!no\b|never|do ?n|avoid)/iu, "No "],
  [/\p{Extended_Pictographic}\uFE0F?/gu, ""],
  [/\s+/g, " "],
  [/^ | $/g, ""],
  [/(?<![.]\.)[.;]$|(?<=\w)!+$/, ""],
  [/\b(?:can|may)(?:no|'| no)t\b|\bwon't\b/gi, "must not"],
  [/\b(do|does|must|should|is|are)n'?t\b/gi, "$1 not"],
  [/\b(it|that|there)'s\b/gi, "$1 is"],
  [/\b(we|you|they)'re\b/gi, "$1 are"],
  [new RegExp(` in ${LANGUAGE}(?: code| files)?(?=$|[,.;:] )|\\b${LANGUAGE}(?:'s| (?=\`))`, "g"), ""],
  [/\bha(?:s|ve) been deprecated/gi, "is deprecated"],
  [/^(do not|never|always|avoid|prefer|use): /i, "$1 "],
  [/\b(?:not|never) (?:allowed|permitted|accepted)(?! to)\b|\boff(?:[- ]limits| the table)\b|(?<=\b(?:is|are) )deprecated\b(?: (?:since|as of) \w+ [\d.]*\d)?/gi, "forbidden"],
  [/\bmay never\b/gi, "must never"],
  [/(?<!that |which )\b(?:is|are) (?:(?:not|never) (?:ok(?:ay)?|acceptable|welcome|tolerated|used)|unacceptable|out|dead|evil|a no-(?:go|no)|a bug(?: waiting to happen)?|an error|rejected|an? (?:code smell|anti-?pattern|footgun|mistake|security (?:risk|hole))|insecure|unsafe|dangerous|harmful|obsolete|frowned upon|rejected (?:by|in) (?:the )?\w+)(?=$|[.,;:]| [—–(-])|\bstays? out of (?:\w+ ){1,2}?code\w*|(?<=^(?:`[^`]+`|[\w-]+(?: [\w-]+){0,2}s) )(?:hide|mask)s? (?:real )?(?:bugs|errors)(?=$|[.;,] | [—–-])|\bha(?:s|ve) no place(?: here| in \w+ \w+)?|\b(?:will be|gets?) (?:rejected|flagged|blocked)(?: (?:in|by|at) (?:code )?\w+)?|\b(?:will )?fails? (?:code )?(?:review|CI|the build)/gi, "is forbidden"],
  [/\b(?:steer clear of|keep away from|stop|do away with)(?= using| `| \w+s\b)|^(?:resist|eschew|ditch|watch out for|beware of)\b/gi, "avoid"],
  [/^(?:under no circumstances|on no account)(?: should you| may you)?\b/i, "Never"],
  [/,? (?:under any circumstances|at all costs|without exception|in any form|for any reason|lying around|at all times|across the board|no matter what)\b/gi, ""],
  [/,? before (?:you )?(?:commit|push|merg|submit|open|ship|review)\w*(?: a PR| a pull request| for review)?/gi, ""],
  [/^(?:remove|delete|drop|strip(?: out)?|take out|get rid of|clean up|eliminate) (?:all |any |the )?/i, "No "],
  [/,? (?:and friends|and the like|and similar|or similar|etc\.?)(?=$|[;,] )/gi, ""],
  [/\bwhenever\b(?! possible| practical| you can)/gi, "when"],
  [/(?<=\bno (?:`[^`]+`|[\w-]+)), no /gi, " or "],
  [/\bdo not (?:allow|permit|accept|want|like|tolerate)\b/gi, "do not use"],
  [/^(?:functions?|methods?) (?:should|must) (?:be (?:short|small)|fit on \w+ screen) \(([^()]*\d[^()]*)\)$/i, "Functions: $1"],
  [/\bis the (?:longest|most|widest)\b/i, "at most"],
  [/ (?:that )?you (?:write|add|create)(?: or (?:modify|change|touch|edit))?\b/gi, ""],
  [/, ([^,]+) included$/i, ", including $1"],
  [/\bas well as\b/gi, "and"],
  [/^([^.;:]+?) (?:should|must) be (?:written as|spelled|replaced (?:with|by)) (?!.*[;.:] )(.+)/i, "Use $2 instead of $1"],
  [/^((?:more than|over) \w+ \w+)\? /i, "No $1; "],
  [/^replace (.+?) with (?!.*[;.:] )(.+)/i, "Use $2 instead of $1"],
  [/^(?:instead of|rather than) ([^,]+), (.+)/i, "$2 instead of $1"],
  [/^(.+?) (?:is|are) preferred (?:over|to) /i, "Prefer $1 over "],
  [/^(`[^`]+`|[\w-]+(?: [\w-]+)?) (?:over|beats?) (?!\d)(?=`|[a-z-]+(?: [a-z-]+)?(?:$|[,.;:]))(?<!(?:iterat|loop|rang|^no|^avoid|^never|^do not|^prefer|^favo).*)/i, "Prefer $1 over "],
  // A reason may come first.
  [`^(?!${NO} )[^\`]*(?:\`[^\`]*\`[^\`]*)*?, so (?=${NO} (?!(?:\\w+ )?(?:it|them|one)\\b))(?<!\\b(?:must|should|never|if|when)\\b.*)`, ""],
  [`^(?:to (?:avoid|keep|prevent|ensure|make)|for (?:readability|clarity|consistency|safety|security)|because|since)\\b[^,]*, `, ""],
  [/\b(?:is|are) (?:a |the )?last resort(?: and needs? an? (?:comment|justification))$/i, "is forbidden without a comment"],
  [/\b(?:is|are) (?:a |the )?last resort$/i, "is forbidden unless necessary"],
  [/^(?:try to |aim (?:to |for ))?(.+?) (?:(?:about|roughly|approximately) |~)(?=\d)|^aim (?:to|for) |^(?:ideally|in general|as a rule),? /i, "Generally $1 "],
  [/(?<=\b(?:should|must)) (?:normally|generally)\b/i, ""],
  [/^(No )(.+?) (?:that|which) (?:is|are) (?:not|never) used$/, "$1unused $2"],
  [/ if you (?:must|have to)\b/gi, " if necessary"],
  [/^(?:avoid|no|do not (?:use|write)) (?:deep(?:ly)?|long|large|excessive) (\w+)(?: code)?(?: \(|: |, |; | ?[—–] ?| - )((?:max|at most|no more|up to|limit)[^()]*)\)?$/i, "$1: $2"],
  [/(?<=\b(?:small|short) \()\d+[-–](?=\d)/, "at most "],
  [/, (?:instead )?(?:opting for|favou?ring|preferring|using) (?=.*$)(?<=^(?:avoid|never|do not|no) .*)/i, "; use "],
  [/\bcode running in production\b/i, "production code"],
  // So may what happens over a limit.
  [`^(?:split|break|refactor|decompose)(?: up| down| apart)? (?:any |a )?([^,;]*${OVER}.*?)(?: into .*)?$`, "No $1"],
  [`^(?:if|when|once) (?:an? |the |your |you (?:need|have) )?([^,]*${OVER}[^,]*), (?=.*${CURE}).*`, "No $1"],
  [`^(?!${NO} )(?:an? |any )?([^,;:]*${OVER}[^,;:]*?) (?:should|must|needs?|gets?|is|are|takes?|uses?|means?)\\b(?! not)(?=[^;.]*${CURE}).*`, "No $1"],
  [`^(?:use|take|pass|prefer)\\b[^,;]*${CURE}[^,;]*? (?:when|if|once|for) (?:an? |there are |you (?:need|have) )?([^,;]*${OVER}[^,;]*)$`, "No $1"],
  [/^No ([^,;]*?)(?:\b(\w+) or more|(\d+)\+) /, "Fewer than $2$3 $1"],
  [/^(\w+) or more (.+) (?:is|are) (?:too many|forbidden)$/i, "Fewer than $1 $2"],
  [/\b(?:should|must) be (?:deleted|removed|cleaned up)$/i, "is forbidden"],
  [/^([^;:—]+) (?<!\b(?:it|they) )(?:is|are) (?:(?:reserved|only) for|for(?=.* only$)) (.+?)(?: only)?$|^reserve (.+?) for (.+)/i, "Do not use $1$3 outside $2$4"],
  [/, ([^,]+) excepted$/i, ", except $1"],
  [/ in favou?r of .+| \((?:excluding|not counting|besides) `?(?:self|cls)\b[^()]*\)/i, ""],
  [/^(?:we|please|(?:be|make) sure to|remember to) (?=do not|never|avoid|use|always|prefer)/i, ""],
  [/^only (\S+(?: \w+)?) (?:may|can|is allowed to|gets to|should) (?:call|use) (.+)/i, "Do not use $2 outside $1"],
  [/^(?:only (?:use|call) (`[^;]+`|\S+(?: \w+)?)|(?:use |call )?(`[^;]+`|\S+(?: \w+s\b)?) (?:(?:is|are) )?(?:only(?: allowed)?|allowed only|belongs? only|(?:may|should|must) only (?:appear|be \w+))) (?:in|from|inside) (.+)/i, "Do not use $1$2 outside $3"],
  [/^([^;:—]+) belongs? in (.+) only$/i, "Do not use $1 outside $2"],
  [/^(?:keep|move) (.+) out of (.+)/i, "No $1 in $2"],
  [/^(no .+?) (?:is |are )?(?:allowed|permitted)$/i, "$1"],
];
const COMPILED = SPELLINGS.map(([from, to]) => ({
  from: typeof from === "string" ? new RegExp(from, "i") : from,
  to,
}));

export function normalised(text: string): string {
  const plain = text.replace(
    /`[^`]*`|(?<![\w`(*])(\*\*|__|\*)(?=[\w`])((?:`[^`]*`|[^*`])+?)\1(?![\w`])/g,
    (whole, mark, words) => (!mark || (mark === "__" && !words.includes(" ")) ? whole : words),
  );
  return COMPILED.reduce((words, { from, to }) => words.replace(from, to), plain)
    .replace(/ {2,}/g, " ")
    .trim();
}
