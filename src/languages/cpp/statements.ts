import { withoutTypeArguments } from "../../syntax/brackets.js";
import { namesIn, withNames } from "../../syntax/names.js";
import { blank } from "../../syntax/shape.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";
import { readDirective } from "../c/statements.js";
import { PLACEHOLDER, readDeclaration, readSignature, TYPED_LOCAL } from "../shared/c-family.js";

const TYPE = withNames(
  /^(?:struct|class|union|enum(?:\s+class)?|namespace)\s+(?<type>NAME)[^(=]*?(?:\{\s*\}(?<instances>.*)|$)/s,
);
const ALIAS = /^using\s+(\w+)|^typedef\b.*?(\w+)\s*;/s;
/** A block of declarations, an operator, or a method outside its class. */
const NAMELESS = /^(?:namespace\b|extern\s*"+\s*\{)|^[^(=]*(?:\boperator\b|\w::~?\w+\s*\()/;

export const statements: StatementRules = {
  blocks: delimitedBlocks({
    endsAt: "semicolon",
    directive: /#(?:.*\\\n)*.*|(?:public|private|protected)\s*:(?!:)/y,
    awaitsSemicolon: /^(?:template\s*<[^{]{0,300}>\s*)?(?:struct|class|union|enum|typedef)\b[^(]*$/,
  }),
  read: (head) => readDirective(head) ?? read(head),
  locals: [TYPED_LOCAL],
  placeholder: PLACEHOLDER,
};

function read(head: Head): Reading {
  if (/^using\s+(?:namespace\b|[\w:]+;)/.test(head.outline)) return { kind: "import", names: [] };
  const outline = withoutTypeArguments(head.outline).replace(/^template\b/, blank);
  const code = outline.trimStart();
  const { type = ALIAS.exec(code)?.slice(1).find(Boolean), instances = "" } = TYPE.exec(code)?.groups ?? {};
  if (type) {
    // An enumeration's constants, and what a namespace holds, are used without its name.
    const isImplicit = /^(?:enum|namespace)\b|^template\s*<\s*>/.test(head.outline);
    const signature = code.includes("{") && !isImplicit ? `type ${type}` : undefined;
    const isNamespace = code.startsWith("namespace");
    return { kind: "type", names: [type, ...namesIn(instances)], isImplicit, isNamespace, signature };
  }
  if (NAMELESS.test(code) && code.endsWith("}"))
    return { kind: "function", names: [], isImplicit: true, signature: readSignature(head) };
  return readDeclaration({ ...head, outline });
}
