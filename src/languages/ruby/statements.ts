import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";

/** Not a method, a symbol, a variable or a key. */
const keyword = (words: string): string => String.raw`\b(?<![.:@$]|\bdef )(?:${words})\b(?![?!:])`;
/** After a value, these words are modifiers, and open nothing. */
const CONDITIONAL = String.raw`(?=[iuw])(?<=(?:^|[\n;=(,|&[{]|<<|\b(?:then|else|do))[ \t]{0,80})${keyword("if|unless|while|until")}`;
/** `def square(x) = x * x` has no `end`. */
const DEF = String.raw`${keyword("def")}(?![ \t]+(?:[^\s()]+\([^()\n]*\) *|[\w.]+[?!]? +)=(?![=~]))`;
/** That of a loop is only a separator. */
const DO = String.raw`${keyword("do")}(?<!(?:^|[\n;])[ \t]*(?:while|until|for)\b[^\n;]{0,300})`;

const METHOD =
  /^(?:(?:private|protected|public|module_function)\s+)?def\s+(?:\w+\.)?(?<name>\w+[?!=]?|[^\s(]+)/;
const TYPE = /^(?<keyword>class|module)\s+(?:\w*::)*(?<name>\w+)/;
const ASSIGNED = /^(?<name>[$@]?\w+)\s*(?:\|\|)?=(?![=~])\s*(?<value>->|\w*(?:\.new)?)/;

export const statements: StatementRules = {
  blocks: delimitedBlocks({
    endsAt: "line",
    goesOn: /\s*&?\.(?!\.)/y,
    unfinishedLine: /(?:[=,.\\+*&|-]|\b(?:and|or)| [?:/])$/,
    keywords: {
      opens: new RegExp([keyword("class|module|case|begin|for"), DEF, DO, CONDITIONAL].join("|"), "g"),
      closes: new RegExp(keyword("end"), "g"),
      closerFor: () => "end",
    },
  }),
  read,
  locals: [/\b(\w{1,80}) ?=(?![=~>])/g, /\|([\w, ()*]{1,200})\|/g],
  placeholder: /^(?:|\.\.\.|nil|raise NotImplementedError.*)$/,
};

function read({ text, shape }: Head): Reading {
  if (/^(?:require|require_relative|include|using)\b/.test(shape))
    return { kind: "import", names: [], signature: text.trim(), isImplicit: true };
  const method = METHOD.exec(shape)?.groups?.name;
  // A name in code is found without its `?` or `!`.
  if (method) return { kind: "function", names: [method.replace(/(?<=\w)[?!]$/, "")], signature: method };
  const type = TYPE.exec(shape)?.groups;
  // A class that is opened again, such as String, is used without being named.
  if (type?.name)
    return {
      kind: "type",
      names: [type.name],
      isImplicit: BUILT_IN.test(type.name),
      isNamespace: type.keyword === "module",
    };
  const { name, value = "" } = ASSIGNED.exec(shape)?.groups ?? {};
  if (name && /^(?:->|lambda|proc|Proc\.new)$/.test(value))
    return { kind: "function", names: [name], signature: name };
  return {
    kind: /^(?:Struct|Class)\.new$/.test(value) ? "type" : "action",
    names: name ? [name.replace(/^@/, "")] : [],
  };
}

const BUILT_IN =
  /^(?:Array|Comparable|Enumerable|Float|Hash|Integer|Kernel|Numeric|Object|Range|String|Symbol)$/;
