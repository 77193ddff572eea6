/** Brackets in declarations, where `<` and `>` count as a pair. Strings and comments must already be masked. */

const LONGEST = 3000;

/** The position of the bracket that closes the one at `start`, or -1. */
export function closerAt(shape: string, start: number): number {
  let depth = 0;
  for (let at = start; at < Math.min(shape.length, start + LONGEST); at++) {
    const char = shape.charAt(at);
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char) && --depth === 0) return at;
  }
  return -1;
}

/** The trimmed parts between those separators that are in no bracket. */
export function splitOutside(shape: string, separator: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < shape.length; at++) {
    const char = shape.charAt(at);
    const isArrow = shape.startsWith("=>", at) || (char === ">" && /[=-]/.test(shape.charAt(at - 1)));
    if (isArrow) continue;
    if ("([{<".includes(char)) depth++;
    else if (")]}>".includes(char)) depth--;
    else if (char === separator && depth === 0) {
      parts.push(shape.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, shape.slice(start)].map((part) => part.trim()).filter((part) => part !== "");
}
