import { withoutTypeArguments } from "../../syntax/brackets.js";
import { withNames } from "../../syntax/names.js";
import { blank } from "../../syntax/shape.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Place, Reading, StatementRules } from "../../syntax/statements/rules.js";
import { PLACEHOLDER, readDeclaration, readSignature, TYPED_LOCAL } from "../shared/c-family.js";

const IMPORT = /^(?:global\s+)?using\s+(?:static\s+)?[\w.]+\s*[;=]/;
const NAMESPACE = /^namespace\s+(?<name>[\w.]+)\s*(?<opens>\{)?/;
const TYPE = withNames(
  /^(?<modifiers>[\w\s]*?)\b(?:class|struct|interface|enum|record(?:\s+(?:class|struct))?|delegate\s+\S+)\s+(?<name>NAME)\s*(?:[{:;(]|where\b|$)/,
);
/** Its body is a block, or one expression after an arrow. */
const FUNCTION = withNames(
  /^[^={;]*?(?<!\b(?:new|else|await|return)\s+)(?!(?:if|for|foreach|while|switch|using|lock|fixed)\b)(?<name>NAME)\s*\(\s*\)\s*(?:(?:where\b|:)[^={;]*)?(?:\{|=>)/,
);
const EXTENSION = /\b\w+(?=(?:<[\w, ]{1,99}>)?\(\s*this\s)/g;

export const statements: StatementRules = {
  blocks: delimitedBlocks({
    endsAt: "semicolon",
    directive: /#.*/y,
    goesOn: /\s*(?:[;,.=?]|(?:else|catch|finally)\b|while\s*\([^{};]*\);)/y,
  }),
  read,
  locals: [TYPED_LOCAL],
  placeholder: PLACEHOLDER,
  functionsNeedClass: true,
};

function read(head: Head, { whole }: Place): Reading {
  if (IMPORT.test(head.outline)) return { kind: "import", names: [] };
  if (head.outline.startsWith("#")) return { kind: "action", names: [], isImplicit: true };
  const { name: namespace, opens } = NAMESPACE.exec(head.outline)?.groups ?? {};
  if (namespace && opens) return { kind: "type", names: [namespace], isNamespace: true };
  if (namespace) return { kind: "import", names: [], signature: "namespace", mustLead: true };
  const outline = withoutTypeArguments(head.outline.replace(/^(?:\[\s*\]\s*)+/, blank));
  const { modifiers = "", name: type } = TYPE.exec(outline)?.groups ?? {};
  if (type) {
    const signature = /\bpartial\b/.test(modifiers) ? undefined : `type ${type}`;
    // Its extension methods are used without its name.
    const extensions = whole.shape.match(EXTENSION) ?? [];
    return { kind: "type", names: [type, ...extensions], signature, isImplicit: extensions.length > 0 };
  }
  const name = FUNCTION.exec(outline)?.groups?.name;
  if (!name) return { kind: "action", names: readDeclaration({ ...head, outline }).names };
  const from = outline.search(new RegExp(`(?<!\\w)${name.replaceAll("$", "\\$")}\\s*\\(`));
  const signature = readSignature({ ...head, outline: " ".repeat(from) + outline.slice(from) });
  return { kind: "function", names: [name], signature };
}
