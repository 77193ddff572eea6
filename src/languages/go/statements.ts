import { outlineOf } from "../../syntax/brackets.js";
import { namesCaptured, namesIn, withNames } from "../../syntax/names.js";
import { isBalanced, type Piece, sliceOf } from "../../syntax/shape.js";
import { delimitedBlocks } from "../../syntax/statements/delimited.js";
import type { Head, Reading, StatementRules } from "../../syntax/statements/rules.js";

const FUNCTION = withNames(/^func\s*(?:\((?<receiver>[^)]*)\)\s*)?(?<name>NAME)(?=\s*[([])/);
const IMPORT = /^import\s*(?<alias>\S+ +)?"(?:.*?\/)??(?<last>[^/"]+)(?:\/v\d+)?"/;
const DECLARED = withNames(/^[ \t]*(NAME(?:, *NAME)*)/gm);

const braces = delimitedBlocks({ endsAt: "line", goesOn: /\s*(?:[.{]|else\b)/y });

export const statements: StatementRules = {
  blocks: {
    ...braces,
    split: (source, most) => braces.split(source, most).flatMap(withSingleImports),
    isFinished: (shape) =>
      braces.isFinished(shape) &&
      !(shape.startsWith("func ") && !/\}\s*(?:\(.*\))?;?$/.test(shape.slice(-200))),
  },
  read,
  locals: [/\b(\w{1,80}(?:, \w{1,80}){0,9}) :=/g, /\bvar (\w+)/g],
  placeholder: /^(?:|\.\.\.|panic\("+\)|return(?: (?:nil|0|false|"")?)?;?)$/,
};

function read({ text, shape, outline }: Head): Reading {
  if (/^package\b/.test(outline)) return { kind: "import", names: [], signature: "package", mustLead: true };
  if (/^import\b/.test(outline)) {
    const { alias, last = "" } = IMPORT.exec(text)?.groups ?? {};
    return { kind: "import", names: namesIn(alias ?? last).filter((name) => name !== "_") };
  }
  const { receiver, name } = FUNCTION.exec(shape)?.groups ?? {};
  if (name && receiver !== undefined) {
    const owner = namesIn(receiver.split("[")[0] ?? "").at(-1) ?? "";
    const signature = `${owner}.${name}`;
    return {
      kind: "function",
      names: [],
      method: { name, owner },
      changes: [owner],
      isImplicit: true,
      signature,
    };
  }
  if (name === "init") return { kind: "function", names: [], isImplicit: true };
  if (name) return { kind: "function", names: [name], signature: name };
  const keyword = /^(?:type|var|const)\b/.exec(outline)?.[0];
  if (!keyword) return { kind: "action", names: [] };
  const names = namesCaptured(outlineOf(shape.slice(keyword.length).replace(/^\s*\(/, "")), DECLARED);
  return { kind: keyword === "type" ? "type" : "action", names, signature: names.join() };
}

/** Go refuses an import that is repeated or unused, so each must be able to go alone. */
function withSingleImports(piece: Piece): Piece[] {
  if (!/^\s*import\s*\(/.test(piece.shape) || !isBalanced(piece.shape)) return [piece];
  return [...piece.shape.matchAll(/(?:(?<![\w.])[\w.]+ +)?"+/g)].map(({ 0: { length }, index }) => {
    const { text, shape } = sliceOf(piece, index, index + length);
    return { text: `\nimport ${text}`, shape: `\nimport ${shape}`, start: piece.start };
  });
}
