import { countLineBreaks } from "../../base/text.js";

/** Gives the position where a piece ends in this chunk, or -1 if it goes on. It may keep state between chunks. */
export type FindEnd = (chunk: string, from: number) => number;

/** Reads a stream of text piece by piece, and counts lines. */
export class TextCursor {
  line = 1;
  private chunk = "";
  private at = 0;
  private readonly putBack: string[] = [];

  constructor(private readonly source: AsyncIterator<string>) {}

  /** Skips white space, and gives the next character without taking it. */
  async peek(): Promise<string | undefined> {
    do {
      for (; this.at < this.chunk.length; this.at++) {
        const char = this.chunk[this.at] as string;
        if (char === "\n") this.line++;
        else if (!/\s/.test(char)) return char;
      }
    } while (await this.refill());
    return undefined;
  }

  /** Takes the next character that is not white space, if it is `char`. */
  async accept(char: string): Promise<boolean> {
    const found = (await this.peek()) === char;
    if (found) this.at++;
    return found;
  }

  /** Takes one piece. It stops early once past `limit`, and then `ended` is false. */
  async take(findEnd: FindEnd, limit: number): Promise<{ text: string; ended: boolean }> {
    let text = "";
    let ended = false;
    while (!ended && text.length <= limit) {
      const end = findEnd(this.chunk, this.at);
      const part = this.chunk.slice(this.at, end < 0 ? undefined : end);
      this.at += part.length;
      this.line += countLineBreaks(part);
      text += part;
      ended = end >= 0 || !(await this.refill());
    }
    return { text, ended };
  }

  unread(text: string): void {
    this.putBack.push(this.chunk.slice(this.at));
    this.chunk = text;
    this.at = 0;
    this.line -= countLineBreaks(text);
  }

  private async refill(): Promise<boolean> {
    const next: string | undefined = this.putBack.pop() ?? (await this.source.next()).value;
    this.chunk = next ?? "";
    this.at = 0;
    return next !== undefined;
  }
}

export const endOfLine: FindEnd = (chunk, from) => chunk.indexOf("\n", from);

/** Finds the end of one JSON value, without checking it. */
export function endOfJsonValue(): FindEnd {
  let depth = 0;
  let inString = false;
  let escaped = false;
  return (chunk, from) => {
    for (let at = from; at < chunk.length; at++) {
      const char = chunk[at];
      if (escaped) escaped = false;
      else if (inString) {
        escaped = char === "\\";
        inString = char !== '"';
        if (!inString && depth === 0) return at + 1;
      } else if (char === '"') inString = true;
      else if (char === "{" || char === "[") depth++;
      else if (char === "}" || char === "]") {
        if (depth === 0) return at;
        if (--depth === 0) return at + 1;
      } else if (depth === 0 && (char === "," || char === "\n")) return at;
    }
    return -1;
  };
}
