/** Words for a shell: in the lines that Assize runs, and in the commands that it suggests. */

export function quoteWord(word: string): string {
  // zsh reads a word that starts with = as the name of a program.
  return /^(?!=)[\w./=:,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** As arguments, none of which can be taken for a flag. */
export function quotePaths(paths: readonly string[]): string {
  return paths.map((path) => quoteWord(path.startsWith("-") ? `./${path}` : path)).join(" ");
}

/**
 * Text with a command in it, which can be pasted whatever the values hold. One that follows no flag is taken for a path.
 *
 * @example
 * shell`Run: assize view ${"my run"}`; // Run: assize view 'my run'
 */
export function shell(text: TemplateStringsArray, ...values: string[]): string {
  return text.reduce((line, next, at) => {
    const value = values[at - 1] as string;
    const isOfFlag = /(?:(?:^|\s)--?[\w-]+ |\S)$/.test(line);
    return line + (isOfFlag ? quoteWord(value) : quotePaths([value])) + next;
  });
}
