import { namesCaptured, namesIn, withNames } from "../../syntax/names.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";
import { PLACEHOLDER, readDeclaration, TYPED_LOCAL } from "../shared/c-family.js";

const TAGGED = withNames(
  /^(?:static\s+|const\s+)*(?<keyword>struct|union|enum)\b\s*(?<tag>NAME)?\s*(?:\{\s*\}(?<variables>[^=]*)|;)/,
);
const TYPEDEF = withNames(
  /^typedef\s+(?:(?:struct|union|enum)\s+(?<tag>NAME)\s*(?=\{))?(?:.*\})?(?<rest>.*)/s,
);
const FUNCTION_POINTER = withNames(/^[^{]*?\(\s*\*\s*(NAME)/);

export const statements: StatementRules = {
  blocks: delimitedBlocks({
    endsAt: "semicolon",
    directive: /#(?:.*\\\n)*.*/y,
    awaitsSemicolon: /^(?:static\s+|const\s+)*(?:struct|union|enum|typedef)\b[^(]*$/,
  }),
  read: (head) => readDirective(head) ?? readType(head) ?? readDeclaration(head),
  locals: [TYPED_LOCAL],
  placeholder: PLACEHOLDER,
};

export function readDirective({ outline }: Head): Reading | undefined {
  if (/^#\s*include/.test(outline)) return { kind: "import", names: [] };
  if (!outline.startsWith("#")) return undefined;
  return { kind: "action", names: namesCaptured(outline, /^#\s*define\s+(\w+)/g), isImplicit: true };
}

/** An enumeration's constants are used without its name. */
function readType({ outline, shape }: Head): Reading | undefined {
  const alias = TYPEDEF.exec(outline)?.groups;
  if (alias) {
    const pointer = outline.includes("(") ? FUNCTION_POINTER.exec(shape)?.[1] : undefined;
    const own = pointer
      ? [pointer]
      : (alias.rest ?? "").split(",").flatMap((part) => namesIn(part).slice(-1));
    const names = [...own, ...namesIn(alias.tag ?? "")];
    const signature = outline.includes("{") ? `type ${names[0]}` : undefined;
    return { kind: "type", names, signature, isImplicit: /^typedef\s+enum\b/.test(outline) };
  }
  const { keyword, tag = "", variables } = TAGGED.exec(outline)?.groups ?? {};
  if (!keyword) return undefined;
  const signature = tag && variables !== undefined ? `type ${tag}` : undefined;
  return {
    kind: "type",
    names: namesIn(`${tag} ${variables ?? ""}`),
    signature,
    isImplicit: keyword === "enum",
  };
}
