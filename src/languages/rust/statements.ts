import { withoutTypeArguments } from "../../syntax/brackets.js";
import { namesIn, withNames } from "../../syntax/names.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";

const PREFIX = /^(?:#\[\s*\]\s*|pub\b\s*(?:\(\s*\)\s*)?|(?:async|unsafe|const(?=\s+fn)|extern\s+"+)\s+)*/;
const ITEM = withNames(
  /^(?<keyword>fn|struct|enum|union|trait|type|mod|const|static|let|macro_rules!)\s+(?:mut\s+)?(?<name>NAME)/,
);
const IMPL = /^impl\b\s*(?:(?<trait>[^{]*?)\sfor\s)?[\s&]*(?:\w+::)*(?<name>\w*)/;
const TEST = /^(?:#\[[^\]]*\]\s*)*#\[(?:cfg\(test\)|(?:\w+::)?test\b)/;
/** Other imports may be of traits, which are used without being named. */
const IMPORT_OF_TYPES = /^use\s+std::(?:collections|cmp|rc|cell|time)::(?<names>[^*]*)$/;

export const statements: StatementRules = {
  blocks: delimitedBlocks({ endsAt: "semicolon", directive: /#!\[\s*\]/y, goesOn: /\s*(?:[;,.?=]|else\b)/y }),
  read,
  locals: [
    /\b(?:let|for)\s+(?:mut\s+)?(\w+|\([\w\s,]{0,200}\))/g,
    /\b(\w{1,80}):\s/g,
    /\|([\w\s,&()]{1,80})\|/g,
  ],
  placeholder: /^(?:|\.\.\.|(?:todo|unimplemented)!\("*\);?)$/,
};

function read({ shape, outline: whole }: Head): Reading {
  if (whole.startsWith("#!")) return { kind: "import", names: [], mustLead: true };
  if (TEST.test(shape)) return { kind: "action", names: [] };
  const outline = whole.replace(PREFIX, "");
  if (/^(?:use|extern\s+crate)\b/.test(outline))
    return { kind: "import", names: namesIn(IMPORT_OF_TYPES.exec(shape)?.groups?.names ?? "") };
  const { trait, name: owner } =
    IMPL.exec(withoutTypeArguments(outline.replace(/'\w+|\+/g, "")))?.groups ?? {};
  if (owner !== undefined) {
    // A type may have many blocks of methods, but implements a trait once.
    const signature = trait && outline.split("{")[0]?.replace(/\s+/g, "");
    return { kind: "type", names: namesIn(owner), signature, isImplicit: true };
  }
  const { keyword, name = "" } = ITEM.exec(outline)?.groups ?? {};
  if (keyword === "fn") return { kind: "function", names: [name], signature: name };
  if (keyword === undefined || keyword === "let") return { kind: "action", names: [] };
  if (/^(?:const|static|macro_rules!)$/.test(keyword))
    return { kind: "action", names: [name], signature: name };
  return {
    kind: "type",
    names: [name],
    signature: `type ${name}`,
    isNamespace: keyword === "mod",
    isImplicit: keyword === "trait",
  };
}
