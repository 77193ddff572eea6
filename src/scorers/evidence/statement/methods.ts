/** Tells methods that need an object, such as a stack's `pop`, from functions that can simply be called. */
import type { Dialect } from "../../../languages/dialect.js";
import { outlineOf } from "../../../syntax/shape.js";

const CLASS = /\b(?:class|struct) +(\w{1,80})/g;
const MOST_CLASSES = 50;

/** The finder takes the position of a function's head, and its parameters. `Solution` only ever holds functions. */
export function methodFinder(shape: string, dialect: Dialect): (at: number, list: string) => boolean {
  const outline = outlineOf(shape);
  const classes = [...shape.matchAll(CLASS)].slice(0, MOST_CLASSES).map(({ 1: name, index }) => ({
    name,
    start: index,
    isOutermost: outline[index] !== " " && (dialect !== "python" || !/[ \t]/.test(shape.charAt(index - 1))),
    end: dialect === "python" ? shape.length : outline.indexOf("}", index) >>> 0,
    hasConstructor: new RegExp(`(?<!new )\\b${name} ?\\([^(){}]{0,300}\\) ?\\{`).test(shape),
  }));
  return (at, list) => {
    const owner = classes.findLast(({ start, end, isOutermost }) => isOutermost && start < at && at < end);
    if (owner?.name === "Solution") return false;
    if (!owner) return dialect === "python" && /^ ?self\b/.test(list);
    if (dialect === "python") return /^ ?self\b/.test(list);
    const isStatic = /\bstatic\b[^;{}]*$/.test(shape.slice(Math.max(0, at - 200), at));
    return dialect !== "java" || (owner.hasConstructor && !isStatic);
  };
}
