/** Finds the programs that a definition's commands start, and what they need in the sandbox. */
import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { expandedPath } from "../../base/paths.js";
import type { Profile } from "../../execution/sandbox/job.js";
import { findProgram } from "../../execution/sandbox/tools.js";
import type { LanguageDefinition } from "../definition.js";
import { installationOf } from "../shared/installation.js";

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
/** The first word of each command of a shell line, after any variables. */
const COMMAND = /(?:^|&&|[;|\n])\s*(?:exec\s+|\w+=\S*\s+)*(?<word>[^\s;|&<>()]+)/g;
const SHELL_WORDS = /^(?:cd|export|set|ulimit|umask|unset|exit|if|then|else|fi|for|while|do|done|[.:{}!])$/;

/** Their full paths. A program that the build makes, such as `./solution`, is not among them. */
export function findPrograms(title: string, { build = "", run }: LanguageDefinition): string[] {
  const line = `${build}\n${run}`.replace(/"[^"]*"|'[^']*'/g, '""');
  const words = Array.from(line.matchAll(COMMAND), ({ groups }) => groups?.word ?? "");
  const names = words.filter((word) => /^(?:\/[^$]+|\w[\w.+-]*)$/.test(word) && !SHELL_WORDS.test(word));
  return [...new Set(names)].map((name) => {
    const path = findProgram(name);
    if (path) return path;
    throw new AssizeError(
      `${name} was not found on the PATH. Install it, or mend the commands of ${title}. A program that the build makes is written ./${name}.`,
    );
  });
}

export function makeProfile(title: string, definition: LanguageDefinition): Profile {
  const programs = findPrograms(title, definition);
  const named = (definition.readable ?? []).map(expandedPath);
  const absent = named.find((path) => !existsSync(path));
  if (absent)
    throw new AssizeError(`${absent} is \`readable\` for ${title}, but there is no such file or folder.`);
  const path = new Set([...programs.map(dirname), ...SYSTEM_PATH]);
  return {
    readable: [...programs.flatMap(installationOf), ...programs.flatMap(sharedFolders), ...named],
    env: { PATH: [...path].join(delimiter), ...definition.env },
  };
}

/** A program of the system keeps its modules in a folder of its name, such as /usr/share/lua. */
function sharedFolders(program: string): string[] {
  const names = [program, realpathSync(program)].map((path) => basename(path).replace(/[\d.-]+$/, ""));
  return ["/usr/share", "/usr/local/share"].flatMap((folder) =>
    names.filter(Boolean).map((name) => join(folder, name)),
  );
}
