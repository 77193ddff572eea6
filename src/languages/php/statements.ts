import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";

const PREFIX = /^(?:#\[\s*\]\s*|(?:abstract|final|readonly|public|private|protected|static)\s+)*/;
const DEFINITION = /^(?<keyword>function|class|interface|trait|enum)[\s&]+(?<name>\w+)/i;
/** What must stand first, in this order. */
const OPENING = /^(?:<\?|declare\b|namespace\b(?![^;]*\{))/;

export const statements: StatementRules = {
  blocks: delimitedBlocks({
    endsAt: "semicolon",
    directive: /<\?(?:php\b)?|\?>/y,
    awaitsSemicolon: /^(?:\$|return\b|echo\b|use\b)/,
    goesOn: /\s*(?:[;,.]|(?:else|elseif|catch|finally)\b|while\s*\([^{]{0,300}\);)/y,
    keywords: {
      opens: /\b(?:if|while|for|foreach|switch)(?= ?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\) ?:)/g,
      closes: /\bend(?:if|while|for|foreach|switch)\b/g,
      closerFor: (opener) => `end${opener};`,
    },
  }),
  read,
  locals: [/(\$\w+)\s*=(?![=>])/g],
  placeholder: /^(?:|\.\.\.|return(?: null| 0| false| \[\])?;)$/,
};

function read(head: Head): Reading {
  const outline = head.outline.replace(PREFIX, "");
  const opening = OPENING.exec(outline)?.[0];
  if (opening) return { kind: "import", names: [], signature: opening, mustLead: true };
  if (/^use\s/.test(outline)) return { kind: "import", names: head.shape.match(/\w+(?=\s*[,;}])/g) ?? [] };
  const { keyword, name } = DEFINITION.exec(outline)?.groups ?? {};
  if (name) return { kind: /^f/i.test(keyword ?? "") ? "function" : "type", names: [name], signature: name };
  if (/^namespace\b/.test(outline)) return { kind: "type", names: [], isNamespace: true };
  const { variable, value = "" } = /^(?<variable>\$\w+)\s*=(?!=)\s*(?<value>\w*)/.exec(outline)?.groups ?? {};
  if (variable && /^(?:function|fn)$/.test(value))
    return { kind: "function", names: [variable.slice(1), variable], signature: variable };
  const constant = /^(?:const\s+|define\(\s*["'])(?<name>\w+)/.exec(head.text)?.groups?.name;
  return { kind: "action", names: [variable ?? constant ?? []].flat() };
}
