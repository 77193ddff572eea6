/** These rules read TypeScript too. */
import { withoutTypeArguments } from "../../syntax/brackets.js";
import { namesCaptured, namesIn, withNames } from "../../syntax/names.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";
import { PLACEHOLDER } from "../shared/c-family.js";

const MODIFIERS = /^(?:(?:export|default|declare|abstract|async)\s+)*/;
const DEFINITION = withNames(
  /^(?<keyword>function|class|interface|type|(?:const\s+)?enum|namespace)[\s*]+(?<name>NAME)/,
);
const ASSIGNED = withNames(/^(?:(?:const|let|var)\s+|(?:module\.)?exports\.)?(NAME)\s*(?::[^;]*?)?=(?![=>])/);
const EXPORTED = withNames(/^module\.exports\s*=\s*(?:async\s+)?(?:function|class)[\s*]+(NAME)/);
const DECLARED = withNames(/(?:^(?:const|let|var)\s|,)\s*(NAME)/g);
const FUNCTION_VALUE = /=\s*(?:async\s*)?(?:function\b|(?:[\w$]+|(?:<.*>)?\(\s*\)[^=.]*)\s*=>)/;

export const statements: StatementRules = {
  blocks: delimitedBlocks({ endsAt: "line" }),
  read: (head, { isMember }) => (isMember ? readMember(head) : read(head)),
  locals: [
    /\b(?:const|let|var)\s+([\w$]+|[[{][\w\s,$]{0,200})/g,
    /\bfunction\b[\w\s*$]{0,80}\(([^()=]{0,200})/g,
    /\(([^()=]{0,200})\)\s{0,9}=>/g,
    /\b(\w{1,80}) ?=>/g,
  ],
  placeholder: PLACEHOLDER,
};

function readMember({ outline }: Head): Reading {
  const names = namesIn(outline.split(/[(=<:]/)[0] ?? "").slice(-1);
  return { kind: outline.includes("(") ? "function" : "action", names };
}

function read(head: Head): Reading {
  const outline = head.outline.replace(MODIFIERS, "");
  if (/^import\b(?!\s*[(.])/.test(outline)) {
    const names = namesIn(head.shape).filter((name) => !/^(?:import|from|as|type)$/.test(name));
    return { kind: "import", names };
  }
  const { keyword, name } = DEFINITION.exec(outline)?.groups ?? {};
  if (name) {
    // TypeScript's overloads have no body, and its interfaces merge.
    const isAlone = keyword === "class" || (keyword === "function" && outline.includes("{"));
    const signature = isAlone ? name : undefined;
    return { kind: keyword === "function" ? "function" : "type", names: [name], signature };
  }
  const assigned = (EXPORTED.exec(outline) ?? ASSIGNED.exec(outline))?.[1];
  if (assigned && FUNCTION_VALUE.test(outline))
    return { kind: "function", names: [assigned], signature: assigned };
  if (!/^(?:const|let|var)\b/.test(outline)) return { kind: "action", names: assigned ? [assigned] : [] };
  const unpacked = /^\w+\s*([[{][^=]*)=/.exec(head.shape.replace(MODIFIERS, ""))?.[1];
  const names = unpacked ? namesIn(unpacked) : namesCaptured(withoutTypeArguments(outline), DECLARED);
  return { kind: /=\s*require\(\s*\)[\w.]*;?$/.test(outline) ? "import" : "action", names };
}
