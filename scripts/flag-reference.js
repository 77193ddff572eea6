// Writes docs/flags.md from the commands' declarations. Build first.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { groupBy } from "../build/base/group-by.js";
import { optionsOf } from "../build/cli/program.js";
import { COMMANDS } from "../build/commands/list.js";
import { GROUPS, helpWithDefault, longFlag } from "../build/options/option.js";

const OPENING = `# Commands and flags

<!-- Written by scripts/flag-reference.js. Change the declarations in src/, and run it again. -->

A command's \`--help\` shows its main flags, and \`--help-all\` all of them. [Runs](runs.md#exit-codes) has the exit codes.`;

const ON_KEYS = `Each flag stands once, with the commands that take it. **Key** is its name in [the library](library.md), and a star marks those that
[the configuration file](setup.md#configuration) can hold. Where a flag starts with \`--no-\`, set the key to \`false\`.`;

const code = (text) => `\`${text}\``;
/** Words such as `--tasks` and `DIR/results*.jsonl` go in code font, so that Markdown leaves them alone. */
const prose = (text) => text.replace(/(?<!\S)(?:--?[a-z][\w-]*|\S*[*<]\S*\w)/g, code);
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (head, rows) => [head, head.map(() => "---"), ...rows].map(row).join("\n");

function commandRow({ name, alias, summary, command: { arguments: words = {} } }) {
  const usage = code(["assize", name, ...Object.keys(words)].join(" "));
  const takes = Object.values(words).map(prose).join("; ");
  return [alias ? `${usage}, or ${code(alias)}` : usage, prose(summary), takes];
}

/** For one flag with one meaning, from its uses by the commands. */
function flagRow(uses) {
  const [first] = uses;
  const inLibrary = uses.find(({ isFlagOnly }) => !isFlagOnly);
  return [
    [first.flag, ...(first.aliases ?? [])].map(code).join(", "),
    prose(helpWithDefault(first)),
    inLibrary ? `${code(inLibrary.key)}${inLibrary.config ? "\\*" : ""}` : "",
    uses.map(({ name }) => name).join(", "),
  ];
}

export async function flagReference() {
  const listed = Object.values(COMMANDS).flat();
  const commands = await Promise.all(listed.map(async (each) => ({ ...each, ...(await each.load()) })));
  const uses = commands.flatMap(({ name, command }) =>
    Object.entries(optionsOf(command))
      .filter(([, { flag, help }]) => flag && help)
      .map(([key, option]) => ({ ...option, key, name })),
  );
  const flags = [...groupBy(uses, (use) => `${longFlag(use)} ${helpWithDefault(use)}`).values()];
  const headings = new Set([...Object.values(GROUPS), ...flags.map(([{ group }]) => group)]);
  const sections = [...headings].flatMap((heading) => {
    const under = flags.filter(([{ group }]) => group === heading);
    const sameNamesTogether = [...groupBy(under, ([first]) => longFlag(first)).values()].flat();
    return [
      `## ${heading.slice(0, -1)}`,
      table(["Flag", "Meaning", "Key", "Commands"], sameNamesTogether.map(flagRow)),
    ];
  });
  const ofCommands = table(["Command", "Job", "Input"], commands.map(commandRow));
  return `${[OPENING, ofCommands, ON_KEYS, ...sections].join("\n\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL("../docs/flags.md", import.meta.url), await flagReference());
