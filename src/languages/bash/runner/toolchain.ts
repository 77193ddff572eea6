/** Bash, with the system's programs. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../base/text.js";
import {
  findProgram,
  harnessFolder,
  missingToolchain,
  type Packages,
  runTool,
} from "../../../execution/sandbox/tools.js";
import { words } from "../../../syntax/syntax.js";
import type { Build, Built, Runner, RunnerSetup, Toolchain } from "../../parts/runner.js";
import { installationOf } from "../../shared/installation.js";
import { canFail, rewriteTests, scriptsNamed } from "./test-code.js";

const PACKAGES: Packages = { apt: "bash bc", brew: "bash" };
const PROGRAM_FOLDERS = ["/usr/local/bin", "/usr/bin", "/bin"];
/** A script may count on these. Any other command that is not found is its own mistake. */
const USUAL_PROGRAMS =
  words(`awk bc bzip2 cal column curl dc dig envsubst factor file gawk git gzip hexdump jq make nc node
  openssl perl ping ps python python3 rev rsync ruby sqlite3 ssh tac tar tree unzip uuidgen wget xxd yq zip zsh`);
/** What those programs read, beside the system's libraries. */
const THEIR_FILES = ["/usr/share/awk", "/usr/share/perl", "/usr/share/perl5", "/usr/share/misc/magic.mgc"];

export const toolchain: Toolchain = {
  forms: ["code", "stdin"],
  packages: PACKAGES,
  describe: async (signal) => `Bash ${(await findBash(signal)).version}`,
  open,
  knownGood: 'read -r a b\necho "$((a + b))"\n',
  testCode: { canFail },
  undefinedName: /(?<name>[\w-]+): command not found/,
};

async function findBash(signal: AbortSignal): Promise<{ bash: string; version: string }> {
  const bash = findProgram("bash");
  if (!bash) throw missingToolchain("Bash", PACKAGES);
  return { bash, version: /\d[\d.]+/.exec(await runTool(bash, ["--version"], { signal }))?.[0] ?? "" };
}

async function open({ signal }: RunnerSetup): Promise<Runner> {
  const { bash, version } = await findBash(signal);
  const harness = harnessFolder("bash");
  const absent = [...USUAL_PROGRAMS].filter(
    (name) => !PROGRAM_FOLDERS.some((folder) => existsSync(join(folder, name))),
  );
  const profile = {
    readable: [...installationOf(bash), ...THEIR_FILES, harness],
    env: { ASSIZE_ABSENT: absent.join(" ") },
  };

  async function build(program: Build): Promise<Built> {
    const { main = "solution.sh", code } = program;
    const command = [bash, join(harness, "harness.sh"), program.form, `./${main}`];
    if (program.form !== "code") return { profile, command, files: { ...program.files, [main]: code } };
    const scripts = scriptsNamed(program.tests).filter((name) => !(name in (program.files ?? {})));
    const loaded = scripts.length > 0 ? code.replace(/^#!.*/, `#!${bash}`) : withOptionalArguments(code);
    return {
      profile,
      command: [...command, scripts.length > 0 ? "" : main, program.entryPoint ?? ""],
      files: {
        ...program.files,
        ...Object.fromEntries([main, ...scripts].map((name) => [name, loaded])),
        "assize-tests.sh": rewriteTests(program.tests, program.entryPoint),
        "assize-written": program.tests,
      },
    };
  }

  return {
    fingerprint: sha256(JSON.stringify([bash, version, absent])),
    readable: profile.readable,
    build,
    lacks(message) {
      const name = absent.find((each) => new RegExp(`(?<![\\w-])${each}: command not found`).test(message));
      return (
        name &&
        `The code needs the program ${name}, which is not in ${PROGRAM_FOLDERS.join(", ")}. Install it there.`
      );
    },
  };
}

/** A script that is loaded gets no arguments, so `set -u` or `${1:?}` outside its functions would end the shell. */
function withOptionalArguments(code: string): string {
  return code
    .replace(/(?<=^set +-\w*)u/gm, "")
    .replace(/^set -o nounset/gm, ":")
    .replace(/(?<=^(?:readonly )?\w+="?\$\{\d:?)\?/gm, "-");
}
