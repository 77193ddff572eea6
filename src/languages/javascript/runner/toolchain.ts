/** JavaScript and TypeScript, on the Node.js that runs Assize. Types are removed, and not checked. */
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { sha256 } from "../../../base/text.js";
import type { Files, Launch } from "../../../execution/sandbox/job.js";
import { fetchedLibraries, harnessFolder, pathWith, stampOf } from "../../../execution/sandbox/tools.js";
import {
  type Build,
  type BuildFailure,
  type Built,
  type Runner,
  type RunnerSetup,
  type Toolchain,
  textFilesOf,
} from "../../parts/runner.js";
import { askCompiler } from "../../shared/compile-server.js";
import { fetchedFrameworks, locateFramework, type ReadTests, usualFramework } from "./frameworks.js";
import { environments, howToGet, libraries, missingLibrary, modulesAt } from "./libraries.js";
import { storesOf } from "./links.js";
import { manifestOf, packageFolder, withDependencies } from "./packages.js";
import { scenarioSetUp, scenarioTools } from "./scenario-set-up.js";

type Transpiled =
  | { sample: string; tests?: ReadTests; modules: Record<string, string> }
  | { unsupported: string }
  | BuildFailure;

const SOURCE = /(?<!\.d)\.[cm]?[jt]sx?$/;
/** It makes the transpiler load all its parts. */
const HARMLESS = '{"code": "", "isTypeScript": true}';
const FLAGS = ["--no-warnings", "--v8-pool-size=1"];
/** Vite's compilers would start some for each core. */
const FEW_THREADS = {
  RAYON_NUM_THREADS: "1",
  ROLLDOWN_WORKER_THREADS: "1",
  ROLLDOWN_MAX_BLOCKING_THREADS: "1",
};
/** What the standard library has gained since the oldest version that Assize runs on. */
const RECENT =
  /^TypeError: \S*(?:(?:Object|Map)\.groupBy|\.(?:intersection|union|symmetricDifference|difference|isSubsetOf|withResolvers|fromAsync)|RegExp\.escape) is not a function/;

export const toolchain: Toolchain = {
  forms: ["calls", "code", "stdin"],
  hasObjects: true,
  hasScenarios: true,
  packages: { apt: "nodejs", brew: "node" },
  describe: async () => `Node.js ${process.versions.node}`,
  open,
  takesLibrary: (path) => modulesAt(path).length > 0,
  environments,
  knownGood: "function add(a, b) {\n  return a + b;\n}\n",
  testCode: { silentPasses: 1 },
  undefinedName: /(?<name>[\w$]+) is not defined|ReferenceError/,
  needsNewerVersion: (fault) => RECENT.test(fault),
  libraries,
};

async function open({ sandbox, libraries: paths, environment, memoryMib }: RunnerSetup): Promise<Runner> {
  const node = realpathSync(process.execPath);
  const harness = harnessFolder("javascript");
  const tools = ["sucrase", "acorn"].map((name) => packageFolder(name));
  const fetched = environment?.isOfTask ? [] : fetchedLibraries("javascript");
  const modules = [environment?.folder ?? [], ...paths, fetched].flat().flatMap(modulesAt);
  const packages = [...modules, ...storesOf(modules), fetchedFrameworks()];
  const common = [node, ...sharedLibrariesOf(node), harness];
  const transpiler: Launch = {
    profile: { readable: [...common, ...withDependencies(tools)] },
    command: [node, ...FLAGS, join(harness, "transpiler.cjs"), ...tools],
  };
  const profile = {
    readable: [...common, ...packages],
    env: { NODE_PATH: modules.join(delimiter), UV_THREADPOOL_SIZE: "2", ...FEW_THREADS },
  };

  async function build(program: Build): Promise<Built> {
    const tests = program.form === "code" ? program.tests : undefined;
    const isTypeScript = program.language === "typescript";
    const mayBeModule = isTypeScript || !program.conventions.isNeverModule;
    const request = {
      code: program.code,
      tests,
      files: textFilesOf(program, SOURCE),
      isTypeScript,
      mayBeModule,
      ...(program.form === "code" && {
        entryPoint: program.entryPoint,
        usualFramework: usualFramework(modules),
      }),
    };
    const answer = await askCompiler(sandbox, transpiler, JSON.stringify(request), HARMLESS);
    if (!Buffer.isBuffer(answer)) return answer;
    const transpiled: Transpiled = JSON.parse(answer.toString("utf8", 1));
    if ("problem" in transpiled) return transpiled;
    if ("unsupported" in transpiled)
      throw new AssizeError(`${transpiled.unsupported}, which Assize cannot run.`);

    // Node's other threads get stacks as large, and all of them count as memory.
    const stackMib = Math.max(8, Math.min(program.conventions.isContest ? 256 : 32, memoryMib >> 4));
    const heapMib = Math.max(32, memoryMib - 4 * stackMib);
    const sizes = [`--stack-size=${(stackMib - 2) * 1024}`, `--max-old-space-size=${heapMib}`];
    const entryPoint = program.form === "stdin" ? "" : (program.entryPoint ?? "");
    const { nodeFlags = [], ...folders } = transpiled.tests ? locateFramework(transpiled.tests, modules) : {};
    const asked = program.form === "calls" ? program.scenarios : undefined;
    const scenarios = asked && scenarioSetUp(program.code, asked.prelude);
    const form = scenarios ? "scenarios" : program.form;
    return {
      profile: scenarios ? { ...profile, readable: [...profile.readable, ...scenarios.readable] } : profile,
      stackMib,
      startSeconds: 0.3,
      reportsLoading: program.form !== "stdin",
      command: [node, ...FLAGS, ...sizes, ...nodeFlags, join(harness, "harness.cjs"), form, entryPoint],
      files: {
        "assize-sample.js": transpiled.sample,
        ...scenarios?.files,
        ...(request.files.length > 0 && linked(program, transpiled.modules)),
        ...(transpiled.tests && {
          "assize-tests.json": JSON.stringify({
            ...transpiled.tests,
            ...folders,
            main: program.main ?? "solution.js",
          }),
        }),
      },
    };
  }

  const versions = [
    process.version,
    ...Object.values(scenarioTools().folders).map((folder) => manifestOf(folder).version),
  ];
  return {
    fingerprint: sha256(JSON.stringify([versions, stampOf(packages)])),
    readable: [...transpiler.profile.readable, ...scenarioTools().readable, ...packages],
    build,
    shell: {
      ...profile,
      env: {
        ...profile.env,
        PATH: pathWith(...modules.map((folder) => join(folder, ".bin")), dirname(node)),
      },
    },
    missingLibrary: (message) => missingLibrary(message, modules),
    howToGet: (name) => howToGet(name, modules),
  };
}

/** What lets the files of a program import each other, and its main one. */
function linked({ code, main = "solution.js" }: Build, files: Record<string, string>): Files {
  return { [main]: code, "assize-files.json": JSON.stringify({ main, files }) };
}

/** Official builds are one file. Conda's loads libnode, ICU and others from the `lib` beside its `bin`. */
function sharedLibrariesOf(node: string): string[] {
  const prefix = dirname(dirname(node));
  return existsSync(join(prefix, "conda-meta")) ? [join(prefix, "lib")] : [];
}
