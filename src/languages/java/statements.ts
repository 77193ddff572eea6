import { namesCaptured, withNames } from "../../syntax/names.js";
import { blank } from "../../syntax/shape.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";
import { PLACEHOLDER, readDeclaration, TYPED_LOCAL } from "../shared/c-family.js";

const TYPE = withNames(
  /^\s*(?:(?:public|private|protected|static|final|abstract|sealed|non-sealed|strictfp)\s+)*(?:class|interface|enum|record)\s+(NAME)/,
);
const ANNOTATION = /@(?!interface)[\w.]+(?:\s*\(\s*\))?|@/g;

export const statements: StatementRules = {
  blocks: delimitedBlocks({
    endsAt: "semicolon",
    goesOn: /\s*(?:[;,.{(=[*%?:!&|>]|[-+<] |(?:else|catch|finally)\b)/y,
  }),
  read,
  locals: [TYPED_LOCAL],
  placeholder: PLACEHOLDER,
  functionsNeedClass: true,
};

function read(head: Head): Reading {
  if (/^package\b/.test(head.outline)) return { kind: "import", names: [], mustLead: true };
  if (/^import\b/.test(head.outline))
    return { kind: "import", names: namesCaptured(head.outline, /\.(\w+)\s*;/g) };
  const outline = head.outline.replace(ANNOTATION, blank);
  const type = TYPE.exec(outline)?.[1];
  if (type) return { kind: "type", names: [type], signature: `type ${type}` };
  if (/^(?:static\s*)?\{/.test(outline)) return { kind: "action", names: [], isImplicit: true };
  return readDeclaration({ ...head, outline });
}
