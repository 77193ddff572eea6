/** Reads enough of a user's shell line to add flags to it. */

export interface SimpleCommand {
  /** As they are written, with their quotes. Redirections are left out. */
  words: string[];
  /** Where its last word ends in the line. */
  end: number;
}

const REDIRECTION = /(?:\d?[<>]+&?|&>>?)[ \t]*[^\s;&|()]+/;
const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\$\([^()]*\)|`[^`]*`|\\.|[^\s;&|()<>'"\\])+/;
const TOKEN = new RegExp(`#[^\\n]*|\\\\\\n|${REDIRECTION.source}|([;&|()\\n])|(${WORD.source})`, "gs");

export function simpleCommands(line: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand | undefined;
  for (const { 1: operator, 2: word, index } of line.matchAll(TOKEN)) {
    if (operator) current = undefined;
    if (!word) continue;
    if (!current) {
      current = { words: [], end: 0 };
      commands.push(current);
    }
    current.words.push(word);
    current.end = index + word.length;
  }
  return commands;
}

export function unquoted(word: string): string {
  return word.replace(
    /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? escaped ?? (double ?? "").replace(/\\([$`"\\])/g, "$1"),
  );
}

/** Those whose words, joined by spaces, match. */
export function commandsLike(line: string, pattern: RegExp): SimpleCommand[] {
  return simpleCommands(line).filter(({ words }) => pattern.test(words.join(" ")));
}

/** Adds flags at the end of a command of the line. */
export function withFlags(line: string, { end }: SimpleCommand, flags: string): string {
  return `${line.slice(0, end)} ${flags}${line.slice(end)}`;
}

/** Adds flags to each command that matches. Gives nothing if none does. */
export function withFlagsFor(line: string, pattern: RegExp, flags: string): string | undefined {
  const found = commandsLike(line, pattern);
  if (found.length === 0) return undefined;
  return found.reduceRight((changed, command) => withFlags(changed, command, flags), line);
}
