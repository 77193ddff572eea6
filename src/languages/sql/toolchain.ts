/** SQLite, as Python's standard library has it. */
import { join } from "node:path";
import { findPython } from "../../execution/sandbox/python-install.js";
import { harnessFolder, missingToolchain, runTool } from "../../execution/sandbox/tools.js";
import { lacksFunction, type Runner, type RunnerSetup, type Toolchain } from "../parts/runner.js";
import { holdsDatabase } from "./database-file.js";

const PACKAGES = { apt: "python3", brew: "python" };
const FUNCTIONS = ["query", "describe"];
const MAIN_FILE = "solution.sql";
const STACK_MIB = 8;

export const toolchain: Toolchain = {
  forms: ["calls"],
  wireFormat: "marshal",
  packages: PACKAGES,
  describe,
  open,
  takesLibrary: holdsDatabase,
};

async function describe(signal: AbortSignal): Promise<string> {
  const { executable } = await findPython();
  const ask = "import sqlite3; print(sqlite3.sqlite_version)";
  const version = await runTool(executable, ["-I", "-S", "-c", ask], { signal }).catch(() => {
    throw missingToolchain("A Python that has its module sqlite3", PACKAGES);
  });
  return `SQLite ${version.trim()}`;
}

async function open({ libraries, signal }: RunnerSetup): Promise<Runner> {
  const [install, fingerprint] = await Promise.all([findPython(), describe(signal)]);
  const databases = libraries.filter(holdsDatabase).slice(0, 1);
  const script = join(harnessFolder("sql"), "sql_main.py");
  const profile = {
    readable: [...install.readable, ...databases],
    forkServer: { python: install.executable, script, stackMib: STACK_MIB },
  };
  return {
    fingerprint,
    readable: profile.readable,
    async build(program) {
      const { code, main = MAIN_FILE } = program;
      const name = program.form === "calls" ? program.entryPoint : "";
      if (!FUNCTIONS.includes(name)) return lacksFunction(name);
      return { profile, command: [name, main, databases[0] ?? ""], files: { [main]: code } };
    },
  };
}
