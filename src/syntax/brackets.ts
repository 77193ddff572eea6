/** Matches brackets. Strings and comments must already be masked. */

/** How many more brackets this opens than it closes. */
export function bracketChange(shape: string): number {
  let change = 0;
  for (const [bracket] of shape.matchAll(/[()[\]{}]/g)) change += "([{".includes(bracket) ? 1 : -1;
  return change;
}

/** The positions of the brackets that are never closed, or `undefined` if one is closed wrongly. */
export function openBrackets(shape: string): number[] | undefined {
  const open: number[] = [];
  for (const { 0: bracket, index } of shape.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push(index);
    else if (shape[open.pop() ?? -1] !== "([{"[")]}".indexOf(bracket)]) return undefined;
  }
  return open;
}

/** Blanks what stands inside brackets, and leaves the outermost ones. */
export function outlineOf(shape: string): string {
  let depth = 0;
  return shape.replace(/[()[\]{}]|[^()[\]{}]+/g, (part) => {
    if (/^[([{]/.test(part)) return depth++ === 0 ? part : " ";
    if (!/^[)\]}]/.test(part)) return depth === 0 ? part : " ".repeat(part.length);
    depth = Math.max(0, depth - 1);
    return depth === 0 ? part : " ";
  });
}

/** The positions of the braces that are never closed, and of those that close nothing. Other brackets have no say. */
export function matchBraces(shape: string): { open: number[]; stray: number[] } {
  const open: number[] = [];
  const stray: number[] = [];
  for (const { 0: brace, index } of shape.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else if (open.pop() === undefined) stray.push(index);
  }
  return { open, stray };
}

/** The position of the bracket that closes the one at `start`, or -1 if none does within `reach` characters. */
export function closerAt(shape: string, start: number, reach = 3000): number {
  let depth = 0;
  for (let at = start; at < Math.min(shape.length, start + reach); at++) {
    const char = shape.charAt(at);
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char) && --depth === 0) return at;
  }
  return -1;
}

/** The trimmed parts between those separators that are in no bracket. As in declarations, `<` and `>` are a pair. */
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

/** Blanks `<…>`, whose commas separate no declarations. */
export function withoutTypeArguments(outline: string): string {
  let result = outline;
  for (let depth = 0; depth < 6; depth++)
    result = result.replace(/(?<!<)<[\w\s,.:*&?[\]()=]*>/g, (found) => " ".repeat(found.length));
  return result;
}
