/** What may stand in a sentence's gaps. Each reader refuses prose, since that would say more than the rule checks. */
import { knownLanguage } from "../../../languages/guess.js";
import { isQuoted, readItems, unquoted } from "./lists.js";

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*((\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*$|^operator[^\w\s]+$/u;
const PLAIN_TYPE =
  /^(unsigned|signed|const|long|short|int(eger)?\d*|uint\d*|float\d*|double|char|byte|rune|bool(ean)?|str(ing)?|void|number|size_t|auto|error|list|dict(ionary)?|set|tuple|map|array|vector|slice)$/i;
/** Words that carry a sentence on. Unquoted, they are never a name. */
const GRAMMAR =
  /^(an|the|any|all|each|every|no|not|only|if|unless|except|when|but|that|which|it|me|them|this|these|your|own|some|should|must)$/i;
/** "An external library" and "built-in functions" name nothing. */
const DESCRIPTION =
  /^(other|same|popular|twice|(dynamic|loc|glob)ally|lazily|external|third-party|standard|built-?in|library|helper|recursive|nested|inner|anonymous|arrow|lambda|private|public|static|async|pure|global|local|unused|deprecated|extra|additional|new|separate|single|custom|wildcard|relative|unnecessary|javadoc|dependencies|stuff|anything|nothing|everything|librar(y|ies)|modules?|packages?|functions?)$/i;
/** Before a noun, as in "the given function" or "the base class", these describe it. Elsewhere they may be names. */
export const ADJECTIVES = [
  "(?!sorted|reversed)[a-z]{2,}[a-df-z]ed|given|existing|following|original|old|same|other|first|second|last|latest|next",
  "correct|right|proper|best|appropriate|suitable|relevant|necessary|standard|stl|whole|entire",
  "base|parent|child|abstract|concrete|helper|utility|wrapper|singleton|factory|recursive|inner|outer|public|private|static",
].join("|");
/** Nor do "called once", "built-in sorting" and "function pointers". */
const ORDINARY_WORD = /^([a-z]+ly|[a-z]{3,}[^s]s|[a-z]+(tion|ing)|once|first|last|again|well|itself)$/;

function name(text: string): string | undefined {
  const bare = unquoted(text).replace(/\(\)$/, "");
  return IDENTIFIER.test(bare) && !GRAMMAR.test(text) ? bare : undefined;
}

function library(text: string): string | undefined {
  const bare = unquoted(text).replace(/^<(.*)>$/, "$1");
  const isName = /^[@\p{L}_][\p{L}\p{N}_./:+-]*\*?$/u.test(bare);
  return isName && !GRAMMAR.test(text) && !DESCRIPTION.test(text) ? bare : undefined;
}

/** The words outside brackets: `Map<K, V> cache` has two. */
function outerWords(text: string): string[] {
  const inner = /<[^<>]*>|\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g;
  let rest = text;
  while (rest.search(inner) >= 0) rest = rest.replace(inner, "_");
  return rest.split(" ");
}

function type(text: string): string | undefined {
  const bare = unquoted(text.replace(/ (object|instance|value)$/, ""));
  const words = outerWords(bare);
  return isQuoted(text) || words.length === 1 || words.every((word) => PLAIN_TYPE.test(word))
    ? bare
    : undefined;
}

/** A type that cannot be taken for a value or for a description, as "a copy" or `True` could. */
function evidentType(text: string): string | undefined {
  const bare = type(text);
  return bare && (PLAIN_TYPE.test(bare) || /^[\w:.]+[<[].*[>\]]$|^\[\]\w/.test(bare)) ? bare : undefined;
}

function value(text: string): string | undefined {
  return isQuoted(text) || outerWords(text.replace(/^(new|an empty) /, "")).length === 1 ? text : undefined;
}

/** A name, alone or with its type: `int count`, `root *Node`, `size: int`. */
function declaration(text: string): string | undefined {
  const bare = unquoted(text);
  const words = outerWords(bare);
  if (isQuoted(text) || words.length === 1) return GRAMMAR.test(text) ? undefined : bare;
  const isTypeLike = (word: string): boolean =>
    PLAIN_TYPE.test(word) || /^(public|private|static|final)$|^[A-Z]|_$|^_|[*&]|::|\.{3}/.test(word);
  return words.filter((word) => !isTypeLike(word)).length <= 1 && !words.some((word) => GRAMMAR.test(word))
    ? bare
    : undefined;
}

/** A member's name. A type beside it goes, but a list of parameters is a demand that no rule checks. */
function member(text: string): string | undefined {
  const bare = declaration(text);
  if (bare === undefined || /\(.+\)/.test(bare)) return undefined;
  return name(`'${bare}'`) ?? /(?<= )\w+$/.exec(bare.replace(/^(\w+) (string|int|bool)$/, "$2 $1"))?.[0];
}

function parameters(text: string): string[] | undefined {
  return /^no (parameters|arguments)$|^`?new \w+\(\)`?$/.test(text) ? [] : readItems(text, declaration);
}

function nonEmpty(items: string[] | undefined): string[] | undefined {
  return items?.length ? items : undefined;
}

/** CodeIF's "functions from the …" is followed by functions or libraries, and often by a noun or by the slot's own name. */
function sources(text: string): string[] | undefined {
  const noun = / ?\b(librar(y|ies)|modules?|packages?|class|functions?|list|disallowed.function.list)$/;
  const list = /^\S+$/.test(text) && !text.startsWith("disallowed") ? text : text.replace(noun, "");
  if (list === "") return [];
  return nonEmpty(readItems(list, (item) => library(item.replace(/\(\)(?=\W?$)/, ""))));
}

const word = <T>(read: (text: string) => T | undefined): Slot<T> => ({ read, isPhrase: false });
const phrase = <T>(read: (text: string) => T | undefined): Slot<T> => ({ read, isPhrase: true });

interface Slot<T> {
  read(text: string): T | undefined;
  isPhrase: boolean;
}

export const SLOTS = {
  name: word(name),
  other: word(name),
  /** Where no "named" announces it, a plain word or an acronym may be a description: "a helper function", "a REST interface". */
  evidentName: word((text) =>
    /^(?!main$)[a-z]+$|^[A-Z]{3,}$/.test(text) || DESCRIPTION.test(text) || knownLanguage(text)
      ? undefined
      : name(text),
  ),
  likelyName: word((text) => (ORDINARY_WORD.test(text) || DESCRIPTION.test(text) ? undefined : name(text))),
  language: word((text) => knownLanguage(unquoted(text)) && unquoted(text)),
  library: word(library),
  libraries: phrase((text) => nonEmpty(readItems(text, library))),
  sources: phrase(sources),
  structure: phrase((text) => type(text.replace(/^[A-Z]\w+ (?=[A-Z]\w+$)/, ""))),
  type: phrase(type),
  evidentType: phrase(evidentType),
  value: phrase(value),
  members: phrase((text) => nonEmpty(readItems(text, member))),
  parameters: phrase(parameters),
};

export type Slots = { [Name in keyof typeof SLOTS]: NonNullable<ReturnType<(typeof SLOTS)[Name]["read"]>> };
