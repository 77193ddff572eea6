/** How each language looks, once its comments are gone and its strings are empty. No sign may occur in prose. */

interface Signs {
  /** Its neighbours do not have these. */
  telling: RegExp[];
  usual: RegExp[];
}

const C_FUNCTION =
  /^(?:static |unsigned |long )*(?:int|void|double|float|char|long|bool) \**\w+ ?\(.*\)\s*\{/m;
const MEMBER = /\b(?:public|private) (?:static |final )*[\w<>[\], ]+ \w+ ?[({]/;
const INCLUDE = /^#include ?[<"]/m;

/** Of two languages with as many signs, the earlier wins. */
export const SIGNS: Record<string, Signs> = {
  python: {
    telling: [/^[ \t]*(?:async )?def \w+ ?\(.*\)(?: ?->.*)?:$/m, /^[ \t]*from [\w.]+ import [\w(*]/m],
    usual: [
      /^[ \t]*(?:async )?def \w+ ?\(/m,
      /^[ \t]*import [\w.]+(?: as \w+|(?:, \w+)*)$/m,
      /^[ \t]*(?:elif|for \w.* in|class \w+|except|with|if|while)\b.*:$/m,
      /\b(?:None\b|self\.|len\(|range\(|input\(\))/,
    ],
  },
  go: {
    telling: [/^package \w+$(?=[\s\S]*^(?:func|type|var) )/m, /^import \($/m, /\bfmt\.[A-Z]/],
    usual: [/^package \w+$/m, /^func [\w(]/m, /^func \w+\(.*\{$/m, /\w := /, /^type \w+ struct\b/m],
  },
  rust: {
    telling: [
      /\bfn \w+[(<]/,
      /\blet mut \w/,
      /^use \w+::/m,
      /\b(?:println|vec)![([]/,
      /^#\[derive\(|^impl\b.*\{$/m,
    ],
    usual: [],
  },
  cpp: {
    telling: [/\bstd::\w/, /^using namespace /m, /^#include ?<(?:\w+|bits\/.*)>/m],
    usual: [INCLUDE, /\bvector</, /^[ \t]*(?:public|private):$|^template ?</m, /\bcout ?<<|\bcin ?>>/],
  },
  c: {
    telling: [/^#include ?<(?:std\w+|string|ctype)\.h>(?![\s\S]*(?:\bstd\b|\bvector<|#include ?<\w+>))/m],
    usual: [INCLUDE, C_FUNCTION],
  },
  java: {
    telling: [
      /^import (?:static )?\w+\.[\w.*]+;/m,
      /\bSystem\.(?:out\.|in\b)/,
      /\bnew (?:ArrayList|HashMap|HashSet)<>/,
    ],
    usual: [
      MEMBER,
      /\bnew (?:ArrayList|HashMap|StringBuilder)\b/,
      /\b(?:String|boolean|Integer>)(?:\[\])? \w+ ?[=,;()]/,
    ],
  },
  csharp: {
    telling: [
      /^using (?:System|Microsoft|Unity)[\w.]*;/m,
      /\bConsole\.(?:Write|Read)/,
      /\{ get;/,
      /\b(?:public|private) (?:static |async )*(?:string|bool|decimal|Task\S*|I(?:Enumerable|List)\S*) [A-Z]\w* ?\(/,
      /\b(?:public|private) (?:static )?[a-z]\w*(?<!public|private|static|async|class|record)(?:\[\])? [A-Z][a-z]\w* ?\(/,
      /\bforeach \(\w+ \w+ in /,
    ],
    usual: [MEMBER],
  },
  javascript: {
    telling: [
      /^import .* from ""|^export (?:default|const|(?:async )?function|class|interface|type) /m,
      /\bmodule\.exports\b/,
    ],
    usual: [
      /\bfunction\*? ?\w* ?[(<]/,
      /\b(?:const|let|var) [\w[{][\w, \]}]*(?::[^=\n]+)? = /,
      /\) ?=> |===|!==/,
      /\bconsole\.log\(|\brequire\(|^export /m,
      /^[ \t]*constructor ?\(|^(?:interface \w+ \{|type \w+(?:<.*>)? = )/m,
    ],
  },
  php: {
    telling: [/<\?php\b/, /\bfunction \w+ ?\((?:\??\w+ )?&?\$\w[\s\S]*\breturn [^;]*\$\w/, /\$this->/],
    usual: [/\$\w+ = .*;$/m],
  },
  ruby: {
    telling: [
      /^([ \t]*)(?:def|class|module) [\w.]+[^:{\n]*\n(?:.*\n){0,200}?\1end$/m,
      /\bdo \|\w+(?:, \w+)*\|$|\.\w+ \{ \|\w/m,
    ],
    usual: [/^[ \t]*(?:puts [\w"]\S*$|require ""$|attr_\w+ :)/m, /^[ \t]*def \w+/m],
  },
  kotlin: {
    telling: [/\bfun (?:<.*> )?[\w.<>]+\(/, /^data class \w/m],
    usual: [/^[ \t]*val \w+(?::.*)? = /m],
  },
  swift: {
    telling: [/\bfunc \w+(?:<.*>)?\((?:_ )?\w+(?: \w+)?: /, /^import (?:Foundation|SwiftUI|UIKit)$/m],
    usual: [],
  },
  scala: {
    telling: [
      /\bdef \w+(?:\[.*\])?\(.*\): [A-Z][\w[\], ]* =(?: |$)/m,
      /^(?:object \w+.*\{$|case class \w+\()/m,
    ],
    usual: [],
  },
  lua: {
    telling: [/^(?:local )?function [\w.:]+\(.*\)\n(?:.*\n){0,200}?end$/m, /^[ \t]*local \w+ = /m],
    usual: [],
  },
  sql: {
    telling: [
      /^\s*\(?(?:SELECT|select)\s(?:[\s\S]{0,2000}?\s)?(?:FROM|from)\s+[\w("`[]/,
      /^\s*(?:CREATE (?:TABLE|VIEW|(?:UNIQUE )?INDEX|OR REPLACE|TRIGGER)|ALTER TABLE|INSERT INTO|DELETE FROM|UPDATE \S+\s+SET|WITH (?:RECURSIVE )?\w+ AS ?\()/,
      /^\s*(?:create table \w+ ?\(|insert into \w+ ?(?:\(|values)|update \w+\s+set \w+ ?=|with \w+ as ?\()/,
    ],
    usual: [],
  },
  shell: {
    telling: [/^#!.*\b(?:ba|z|da)?sh\b/, /; ?(?:then|do)\n(?:.*\n){0,200}?[ \t]*(?:fi|done)\b/],
    usual: [/^(?:function )?\w+ ?\(\) \{\n[ \t]*(?:local|echo) /m],
  },
};

/** What makes JavaScript TypeScript. */
export const TYPESCRIPT = [
  /[\w)]\??: (?:number|string|boolean|void|any|unknown|never)\b/,
  /^(?:export )?(?:declare )?(?:interface|type|enum|abstract class) \w+(?:<.*>)? (?:[={]|extends )|^import type /m,
  /\bfunction\*? ?\w* ?(?:<\w|\((?:[\w, ]*|\{[^{}]*\})\??: |\([^()]*\): )/,
  /\b(?:const|let|var) \w+: |= (?:async )?(?:<[A-Z]\w*(?:,| extends |>\()|\([\w, ]*\??: [^()]*\)(?::.*)? =>|\([\w, ]*\): .* =>)/,
  / as (?:const|[A-Z]\w*)(?:[;),]|$)|\bnew \w+<\w[^()]*>\(|\b(?:private|readonly|protected) \w+\??[:=( ]/m,
];
