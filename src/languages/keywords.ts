import type { ParsedLanguage } from "../syntax/tree.js";

const JAVASCRIPT = `async await break case catch class const continue debugger default delete do else export extends
  false finally for function if import in instanceof let new null of return static super switch this throw true try
  typeof var void while with yield`;
const C = `auto break case char const continue default do double else enum extern float for goto if inline int long
  register return short signed sizeof static struct switch typedef union unsigned void volatile while`;

const WORDS: Record<ParsedLanguage, string> = {
  python: `False None True and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda nonlocal not or pass raise return try while with yield`,
  javascript: JAVASCRIPT,
  typescript: `${JAVASCRIPT} abstract any as boolean declare enum implements interface keyof namespace never number
    private protected public readonly satisfies string type unknown`,
  java: `abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package
    private protected public return short static strictfp super switch synchronized this throw throws transient true
    try var void volatile while`,
  c: `${C} restrict`,
  cpp: `${C} alignas alignof and bool catch class concept const_cast constexpr decltype delete dynamic_cast explicit
    false friend mutable namespace new noexcept not nullptr operator or private protected public reinterpret_cast
    requires static_assert static_cast template this throw true try typeid typename using virtual xor`,
  go: `break case chan const continue default defer else fallthrough for func go goto if import interface map package
    range return select struct switch type var`,
};

export function keywordsOf(language: ParsedLanguage): Set<string> {
  return new Set(WORDS[language].split(/\s+/));
}
