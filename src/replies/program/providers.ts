/** Decides which of a reply's versions of a name counts. */

import { addToGroup } from "../../base/group-by.js";
import { isDefinition, isWhole, type Statement } from "../../syntax/statements/statements.js";
import type { Block } from "./material.js";

/** The statements that give a name its meaning. "anywhere" lets it borrow from other blocks. */
export type Provide = (name: string, reach: "own block" | "anywhere") => Statement[];

/** `main` is the block that the program is built around. The starter code is the last resort. */
export function makeProvider(blocks: Block[], main: Block, starter: Block): Provide {
  const own = byName(main);
  const at = blocks.indexOf(main);
  const earlier = blocks.slice(0, at).reverse().map(byName);
  const later = blocks.slice(at + 1).reverse();
  const corrections = later.filter((block) => isCorrection(block, own)).map(byName);
  const others = [...later.map(byName), ...earlier];
  const nearest = [...earlier, ...later.toReversed().map(byName)];
  const given = [byName(starter)];

  return (name, reach) => {
    const first = (places: Index[], accepts: (each: Statement) => boolean): Statement[] | undefined => {
      const place = places.find((index) => index.get(name)?.some(accepts));
      const found = place?.get(name) ?? [];
      const hasWhole = found.some(isWholeDefinition);
      const isSpare = (each: Statement): boolean =>
        hasWhole && !isWhole(each) && (each.isBroken || !each.signature || isRepeated(each, found));
      return place && found.filter((each) => !isSpare(each));
    };
    const isSound = (each: Statement): boolean => !each.isBroken;
    const isSetUp = (each: Statement): boolean => !isDefinition(each) && isSound(each);
    const mine = first([own], isWholeDefinition) ?? first([own], isSetUp);
    if (mine) return first(corrections, isWholeDefinition)?.filter(isDefinition) ?? mine;
    if (reach === "own block") return first([own], isSound) ?? [];
    return (
      first(others, isWholeDefinition) ??
      first(given, isWholeDefinition) ??
      first([own], () => true) ??
      first([...earlier, ...given, ...nearest], isSetUp) ??
      first([...others, ...given], isSound) ??
      first(others, isDefinition) ??
      []
    );
  };
}

type Index = Map<string, Statement[]>;

function byName({ statements }: Block): Index {
  const index: Index = new Map();
  for (const statement of statements)
    for (const name of new Set(statement.names)) addToGroup(index, name, statement);
  return index;
}

function isWholeDefinition(statement: Statement): boolean {
  return isDefinition(statement) && isWhole(statement);
}

function isRepeated(statement: Statement, among: Statement[]): boolean {
  return among.some((other) => isWhole(other) && other.signature === statement.signature);
}

/** A later block that only redefines things corrects them. One that brings new names is another program. */
function isCorrection({ statements }: Block, own: Index): boolean {
  return statements.filter(isDefinition).every(({ names }) => names.every((name) => own.has(name)));
}
