/** Ruby, with the gems that are installed for it. */
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { MIB } from "../../../base/limits.js";
import { isDirectory } from "../../../base/paths.js";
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
import { canFail, mustCheck, refuseOtherFrameworks } from "./test-code.js";

interface RubyInstall {
  executable: string;
  version: string;
  /** Its own load path. */
  folders: string[];
  /** The newest version of each gem: its own folder, and then those that it adds to the load path. */
  gems: string[][];
}

const PACKAGES: Packages = { apt: "ruby", brew: "ruby" };
const OLDEST = 3.1;
const QUESTION = `folders = $LOAD_PATH.dup
gems = Gem::Specification.latest_specs.reject(&:default_gem?).map { |gem| [gem.full_gem_path, *gem.full_require_paths] }
require "json"
puts JSON.generate(executable: RbConfig.ruby, version: RUBY_VERSION, folders: folders, gems: gems.sort)`;
/** Those that ship with Ruby but can be left out, and the commonest others. Any other missing gem is the sample's mistake. */
const USUAL_GEMS =
  words(`active_model active_record active_support base64 bcrypt bigdecimal colorize csv faraday httparty jwt
  matrix minitest nokogiri observer ostruct pg power_assert prime rack rails redis rexml sequel sinatra sqlite3 test/unit`);
/** What Ruby 3.2 has added, as older ones miss it. */
const RECENT = /uninitialized constant (?:\w+::)*Data\b|undefined method `(?:ceildiv|byteindex|bytesplice)'/;
/** Contest programs recurse deeply. Ruby's own stack holds about 10,000 calls. */
const STACK_MIB = { machine: 64, ofRuby: 32 };

export const toolchain: Toolchain = {
  forms: ["calls", "code", "stdin"],
  packages: PACKAGES,
  describe: async (signal) => `Ruby ${(await findRuby(signal)).version}`,
  open,
  takesLibrary: (path) => loadPathAt(path).length > 0,
  knownGood: "def add(a, b)\n  a + b\nend\n",
  testCode: { canFail },
  undefinedName:
    /(?:undefined (?:local variable or )?method [`'](?=\w+[?!]?' for main)|uninitialized constant (?:\w+::)*)(?<name>\w+)/,
};

async function findRuby(signal: AbortSignal): Promise<RubyInstall> {
  const program = findProgram("ruby");
  if (!program) throw missingToolchain("Ruby", PACKAGES);
  const install: RubyInstall = JSON.parse(await runTool(program, ["-W0", "-e", QUESTION], { signal }));
  if (Number.parseFloat(install.version) < OLDEST)
    throw new AssizeError(`${program} is Ruby ${install.version}. Put ${OLDEST} or later first on the PATH.`);
  return install;
}

async function open({ libraries, signal }: RunnerSetup): Promise<Runner> {
  const install = await findRuby(signal);
  const harness = harnessFolder("ruby");
  const own = libraries.filter((path) => loadPathAt(path).length > 0);
  const loadPath = [...own.flatMap(loadPathAt), ...install.gems.flatMap(([, ...folders]) => folders)];
  const profile = {
    readable: [
      ...installationOf(install.executable),
      ...install.folders,
      ...install.gems.flat(),
      ...own,
      harness,
    ],
    env: {
      ASSIZE_RUBY_PATH: loadPath.join(delimiter),
      RUBY_THREAD_VM_STACK_SIZE: String(STACK_MIB.ofRuby * MIB),
    },
  };
  const ruby = [install.executable, "--disable-gems", "-W0", "-Eutf-8", `-r${join(harness, "prelude.rb")}`];
  const isInstalled = (feature: string): boolean =>
    [...install.folders, ...loadPath].some((folder) => existsSync(join(folder, `${feature}.rb`)));

  async function build(program: Build): Promise<Built> {
    const { main = "solution.rb" } = program;
    const launch = {
      profile,
      stackMib: STACK_MIB.machine,
      files: { ...program.files, [main]: program.code },
    };
    if (program.form === "stdin") return { ...launch, startSeconds: 0.1, command: [...ruby, `./${main}`] };
    const command = [...ruby, join(harness, "harness.rb"), program.form, main, program.entryPoint ?? ""];
    if (program.form === "calls") return { ...launch, command };
    refuseOtherFrameworks(program.tests);
    return {
      ...launch,
      files: { ...launch.files, "assize-tests.rb": program.tests },
      command: [...command, mustCheck(program.tests) ? "must-check" : ""],
    };
  }

  return {
    fingerprint: sha256(JSON.stringify(install)),
    readable: profile.readable,
    build,
    lacks(message) {
      if (RECENT.test(message) && Number.parseFloat(install.version) < 3.2)
        return `The code needs Ruby 3.2, and ${install.version} is installed.`;
      const feature = missingFeature(message) ?? "";
      const gem = [...USUAL_GEMS].find((name) => `${feature}/`.startsWith(`${name}/`));
      if (!gem || isInstalled(gem) || isInstalled(feature)) return undefined;
      return `The code needs the gem that provides ${gem}, which is not installed. Install it with gem, or add it with --library PATH.`;
    },
    missingLibrary: missingFeature,
    hasLibrary: isInstalled,
  };
}

function missingFeature(message: string): string | undefined {
  return /cannot load such file -- (?<feature>\w[\w/-]*)/.exec(message)?.groups?.feature;
}

/** A folder of Ruby files, or one into which gems were installed. */
function loadPathAt(path: string): string[] {
  if (!isDirectory(path)) return [];
  const gems = join(path, "gems");
  if (isDirectory(gems)) return readdirSync(gems).map((name) => join(gems, name, "lib"));
  return readdirSync(path).some((name) => name.endsWith(".rb")) ? [path] : [];
}
