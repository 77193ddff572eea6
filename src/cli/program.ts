/** From the commands' declarations to commander's program. */
import { Help, InvalidArgumentError, Option as ParsedFlag, Command as Parser } from "commander";
import { AssizeError } from "../base/errors.js";
import { packageVersion } from "../base/paths.js";
import { COMMANDS, type Listed } from "../commands/list.js";
import type { Command } from "../commands/shared/command.js";
import { BadFlagValue, text } from "../options/kinds.js";
import { GROUPS, helpWithDefault, type Option, type Options } from "../options/option.js";

const AFTER_HELP = `
assize COMMAND --help shows a command's main flags, and examples; --help-all
shows every flag.

Exit codes: 0 done; 1 a gate failed; 2 bad usage, input or set-up; 3 incomplete,
and the same command resumes; 130 interrupted.`;

/** Every command that reads `.env` takes it. Node takes `--env-file` for its own, wherever that stands. */
const DOT_ENV: Option = {
  flag: "--dotenv <file>",
  help: "take every variable from this file (default: the keys in .env)",
  group: GROUPS.input,
  kind: text,
};

/** The command that a word names, loaded. */
export async function commandNamed(word: string | undefined): Promise<Command | undefined> {
  const listed = Object.values(COMMANDS)
    .flat()
    .find(({ name, alias = name }) => word === name || word === alias);
  return (await listed?.load())?.command;
}

/** Given the typed words, it loads only the commands among them. */
export async function buildProgram(typed?: string[]): Promise<Parser> {
  const program = new Parser("assize")
    .description("Tells you how good model-written code is, why, and how far to trust that answer.")
    .version(packageVersion())
    .configureHelp({ subcommandTerm: (parser) => parser.name() })
    .addHelpText("after", AFTER_HELP)
    .showHelpAfterError("Add --help to see what it takes.")
    .exitOverride();
  for (const [purpose, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(purpose);
    for (const listed of commands) {
      const { name, alias, summary, load } = listed;
      const parser = program.command(name).description(summary);
      if (alias) parser.alias(alias);
      if (!typed || typed.some((word) => word === name || word === alias))
        declare(parser, listed, (await load()).command);
    }
  }
  return program.helpCommand(true);
}

/** Its own, and those that the command line adds. */
export function optionsOf({ options, needsNoEnvironment, distrustsFolder }: Command): Options {
  const dotenv = distrustsFolder ? { ...DOT_ENV, help: "take every variable from this file" } : DOT_ENV;
  return needsNoEnvironment ? options : { ...options, dotenv };
}

function declare(parser: Parser, { name, alias }: Listed, command: Command): void {
  const { arguments: words = {}, input, examples } = command;
  const options = optionsOf(command);
  parser.usage(["[options]", ...Object.keys(words)].join(" "));
  parser.addHelpOption(new ParsedFlag("-h, --help", "show this help").helpGroup(GROUPS.output));
  // All are optional to commander, so that every command words the lack of one in the same way.
  for (const [word, help] of Object.entries(words)) parser.argument(`[${word.slice(1, -1)}]`, help);
  const order = ({ group = "" }: Option): number => Object.values(GROUPS).indexOf(group);
  for (const option of Object.values(options).sort((a, b) => order(a) - order(b)))
    for (const flag of flagsFor(option)) parser.addOption(flag);
  shortenHelp(parser, command.mainFlags);
  if (examples)
    parser.addHelpText(
      "after",
      ["\nExamples:", ...examples.map((rest) => `  assize ${name} ${rest}`)].join("\n"),
    );
  parser.action(async () => {
    const noInput = (): AssizeError =>
      new AssizeError(`Name ${input}, as in: assize ${name} ${examples?.[0]}`);
    if (parser.args.length < Object.keys(words).filter((word) => word.startsWith("<")).length)
      throw noInput();
    const { runCommand } = await import("./run-command.js");
    process.exitCode = await runCommand(command, {
      isAlias: parser.parent?.args[0] === alias,
      words: parser.args,
      flags: givenFlags(parser, options),
      noInput,
    });
  });
}

/** Keeps `--help` to the main flags, if the command names some. Every command takes `--help-all`. */
function shortenHelp(parser: Parser, mainFlags: string | undefined): void {
  const full = parser.configureHelp();
  const count = parser.options.filter(({ hidden }) => !hidden).length;
  const helpAll = new ParsedFlag("--help-all", `show all ${count} flags`).helpGroup(GROUPS.output);
  parser
    .addOption(helpAll.hideHelp(!mainFlags))
    .on("option:help-all", () => parser.configureHelp(full).help());
  if (!mainFlags) return;
  const shown = [...mainFlags.split(" "), "--help-all", "--help"];
  const visibleOptions = (): ParsedFlag[] =>
    new Help().visibleOptions(parser).filter(({ long = "" }) => shown.includes(long));
  parser.configureHelp({ ...full, visibleOptions });
}

/** None has a default in commander, so that the configuration file can fill in what is not given. */
function flagsFor(option: Option): ParsedFlag[] {
  const { flag: main, aliases = [], group, kind } = option;
  const help = helpWithDefault(option);
  const parse = (given: string, earlier: unknown): unknown => {
    try {
      return kind.parse?.(given, earlier as never);
    } catch (error) {
      throw error instanceof BadFlagValue ? new InvalidArgumentError(error.message) : error;
    }
  };
  return (main === undefined ? [] : [...aliases, main]).map((spelling) => {
    const flag = new ParsedFlag(spelling, help).hideHelp(help === undefined || spelling !== main);
    if (group) flag.helpGroup(group);
    if (kind.parse) flag.argParser(parse);
    // Without it, a flag whose value may be left out would not reach its parser.
    return flag.optional && !flag.required ? flag.preset("true") : flag;
  });
}

/** Under their names in the library. */
function givenFlags(parser: Parser, options: Options): Record<string, unknown> {
  const given = Object.entries(options).flatMap(([name, option]) =>
    flagsFor(option)
      .map((flag) => flag.attributeName())
      .filter((attribute) => parser.getOptionValueSource(attribute) === "cli")
      .map((attribute) => [name, parser.getOptionValue(attribute)]),
  );
  return Object.fromEntries(given);
}
