/** Puts chosen statements back together as a program. */
import { closeBlocks, isDefinition, isWhole } from "../../syntax/statements/statements.js";
import type { Block, Material, ReplyStatement } from "./material.js";

export function assemble(
  material: Material,
  main: Block,
  kept: Set<ReplyStatement>,
  className?: string,
): string {
  const { blocks, starter, language } = material;
  const own = main.statements.filter((each) => kept.has(each));
  const settings = starter.statements.filter(({ kind, names }) => kind === "import" && names.length === 0);
  const borrowed = [starter, ...blocks]
    .filter((block) => block !== main)
    .flatMap(({ statements }) => statements.filter((each) => kept.has(each) || settings.includes(each)));
  const ordered = inOrder(withoutRepeats(own, []), withoutRepeats(borrowed, own));
  const isUntouched =
    ordered.length === own.length && ordered.every((each, at) => each === main.statements[at]);
  if (!language.replies.members && isUntouched && own.length === main.statements.length)
    return `${closeBlocks(main.text, language.syntax).trimEnd()}\n`;

  const ofMain = new Set(own);
  const write = (statements: ReplyStatement[]): string =>
    statements
      .map((each) => {
        const text = each.isBroken ? closeBlocks(each.text, language.syntax) : each.text;
        const startsLine = text.startsWith("\n") ? text : `\n${text}`;
        const isMoved = !ofMain.has(each) || main.statements[0] === each;
        return isMoved && isDefinition(each) && !startsLine.startsWith("\n\n")
          ? `\n${startsLine}`
          : startsLine;
      })
      .join("");
  const members = ordered.filter(({ classHead }) => classHead !== undefined);
  const head =
    [...own, ...borrowed].find(({ classHead }) => classHead)?.classHead ??
    `\nclass ${className ?? "Solution"} {`;
  const outside = write(ordered.filter(({ classHead }) => classHead === undefined));
  const code = members.length > 0 ? `${outside}\n${head.replace(/^\n/, "")}${write(members)}\n}` : outside;
  return `${code.replace(/^\n+/, "").trimEnd()}\n`;
}

/** Of statements that cannot stand together, the last whole one stays. Those in `settled` stay in any case. */
function withoutRepeats(statements: ReplyStatement[], settled: ReplyStatement[]): ReplyStatement[] {
  const identify = (each: ReplyStatement): unknown =>
    each.signature ??
    (each.kind === "import"
      ? each.text.slice(each.shape.search(/\S/), each.shape.trimEnd().length).replace(/\s/g, "")
      : each);
  const taken = new Set(settled.map(identify));
  const winners = new Map<unknown, ReplyStatement>();
  for (const statement of statements) {
    const rival = winners.get(identify(statement));
    if (!rival || (statement.kind !== "import" && (isWhole(statement) || !isWhole(rival))))
      winners.set(identify(statement), statement);
  }
  return statements.filter((each) => !taken.has(identify(each)) && winners.get(identify(each)) === each);
}

/** Borrowed imports follow the block's own; other borrowed code does too, or waits for its first use if it needs the block's. */
function inOrder(own: ReplyStatement[], borrowed: ReplyStatement[]): ReplyStatement[] {
  const imports = borrowed.filter(({ kind }) => kind === "import");
  const code = borrowed.filter(({ kind }) => kind !== "import");
  const names = new Set(code.flatMap((each) => each.names));
  const findFirst = (accepts: (each: ReplyStatement) => boolean): number =>
    own.some(accepts) ? own.findIndex(accepts) : own.length;
  const afterImports = findFirst(({ kind }) => kind !== "import");
  const ownNames = new Set(own.slice(afterImports).flatMap((each) => each.names));
  const isIndependent = code.every(({ needs }) => ![...needs].some((name) => ownNames.has(name)));
  const firstUse = isIndependent
    ? afterImports
    : findFirst(({ mentions }) => [...mentions].some((name) => names.has(name)));
  const all = [
    ...own.slice(0, afterImports),
    ...imports,
    ...own.slice(afterImports, firstUse),
    ...code,
    ...own.slice(firstUse),
  ];
  return [...all.filter(({ mustLead }) => mustLead), ...all.filter(({ mustLead }) => !mustLead)];
}
