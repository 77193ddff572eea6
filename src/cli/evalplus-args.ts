/** EvalPlus reads its flags with Python Fire, so scripts spell them in ways that commander does not know. */
import { type Command, Option } from "commander";

const TRUTHS = new Map([
  ["true", true],
  ["false", false],
  ["1", true],
  ["0", false],
]);

/** The program's arguments with Fire's spellings turned into commander's. Values and file names stay as they are. */
export function withoutFireSpellings(program: Command, args: string[]): string[] {
  const [name = "", ...rest] = args;
  const command = program.commands.find((known) => [known.name(), ...known.aliases()].includes(name));
  if (!command) return args;
  const rewritten = [name];
  let at = 0;
  while (at < rest.length && rest[at] !== "--") {
    const { words, used } = rewrite(command, rest[at] as string, rest[at + 1]);
    rewritten.push(...words);
    at += used;
  }
  return [...rewritten, ...rest.slice(at)];
}

function rewrite(command: Command, word: string, next?: string): { words: string[]; used: number } {
  const unchanged = { words: [word], used: 1 };
  const [, spelt, attached] = /^(--[\w-]+)(?:=(.*))?$/s.exec(word) ?? [];
  if (spelt === undefined) {
    const takesValue = command.options.some(({ short, required }) => short === word && required);
    return takesValue && next !== undefined ? { words: [word, next], used: 2 } : unchanged;
  }
  const flag = spelt.replaceAll("_", "-");
  const optionNamed = (long: string): Option | undefined =>
    command.options.find((option) => option.long === long);
  const option = optionNamed(flag);
  if (!option) {
    const negated = optionNamed(flag.replace(/^--no-?/, "--"));
    return negated?.isBoolean() && attached === undefined
      ? { words: [switchedOff(command, negated)], used: 1 }
      : unchanged;
  }
  if (option.required) {
    // Joined to its value, `--version` is not taken for the program's own flag of that name.
    const value = attached ?? next;
    if (value === undefined) return { words: [flag], used: 1 };
    return { words: [`${flag}=${value}`], used: attached === undefined ? 2 : 1 };
  }
  const stated = attached ?? (/^(true|false)$/i.test(next ?? "") ? next : undefined);
  if (stated === undefined) return { words: [flag], used: 1 };
  const isOn = TRUTHS.get(stated.toLowerCase());
  if (isOn === undefined) return unchanged;
  const used = attached === undefined ? 2 : 1;
  if (isOn) return { words: [flag], used };
  return { words: option.negate ? [] : [switchedOff(command, option)], used };
}

/** Leaving the flag out would not do, since it must win over the configuration file. */
function switchedOff(command: Command, option: Option): string {
  const flag = `--no-${option.name()}`;
  if (!command.options.some(({ long }) => long === flag)) command.addOption(new Option(flag).hideHelp());
  return flag;
}
