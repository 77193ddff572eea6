/** Gives a command what it needs from the process: its variables, its configuration and the terminal. */
import type { Call, Command, Config, StoredFiles } from "../commands/shared/command.js";
import type { Hooks } from "../commands/shared/options.js";
import { findPython } from "../execution/sandbox/python-install.js";
import { readSettingsFile } from "../records/read/decode.js";
import { loadDotEnv } from "./dot-env.js";
import { atTerminal, untilStopped } from "./terminal.js";

export interface Typed extends Pick<Call, "isAlias" | "words" | "noInput"> {
  flags: { json?: boolean; yes?: boolean; config?: string; dotenv?: string; problemFile?: string };
}

/** Gives the exit code. */
export async function runCommand(command: Command, typed: Typed): Promise<number> {
  // These flags mean the same in every command, so no command sees them.
  const { json, yes, config: configFile, dotenv, problemFile, ...flags } = typed.flags;
  if (!command.needsNoEnvironment && (dotenv !== undefined || !command.distrustsFolder))
    await loadDotEnv(dotenv);
  // Behind a version manager that takes a tenth of a second. A failure shows when the sandbox asks again.
  if (command.runsCode && !("metrics" in flags)) findPython().catch(() => {});
  if (problemFile) Object.assign(flags, { problem: await readSettingsFile(problemFile) });

  const loadConfig = async (stored?: StoredFiles): Promise<Config> => {
    const config = await (await import("./config.js")).loadConfig(configFile, stored);
    const { refuseOverwriting } = await import("../commands/score/exports/exports.js");
    refuseOverwriting({ ...config.options, ...flags }, [config.path, problemFile, dotenv, ".env"]);
    return config;
  };
  const callWith = (hooks: Hooks): Call => ({
    ...typed,
    flags,
    problemFile,
    allowDownloads: yes,
    hooks,
    loadConfig,
    inRunFolder: async (...work) => (await import("./in-run-folder.js")).inRunFolder(hooks, ...work),
  });
  return "start" in command
    ? untilStopped({ yes }, (hooks) => command.start(callWith(hooks)), command.whenReady)
    : atTerminal({ json, yes }, (hooks) => command.run(callWith(hooks)), command.whenInterrupted);
}
