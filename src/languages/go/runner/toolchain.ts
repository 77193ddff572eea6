/** Go: the compiler and the linker are called directly, which spares each sample the `go` command's own work. */

import { dirname } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { quoteWord } from "../../../base/shell.js";
import { sha256, shorten } from "../../../base/text.js";
import type { Ending, Profile } from "../../../execution/sandbox/job.js";
import { fetchedLibraries, hashOfHarness, pathWith } from "../../../execution/sandbox/tools.js";
import {
  type Build,
  type Built,
  isBuildFailure,
  lacksFunction,
  type Runner,
  type RunnerSetup,
  type Toolchain,
} from "../../parts/runner.js";
import { mayFail } from "../../shared/can-fail.js";
import { faultInTests } from "../../shared/names.js";
import { findGo, NO_TELEMETRY, PACKAGES } from "./install.js";
import {
  fetchTestify,
  isModule,
  type Module,
  moduleAt,
  provides,
  stampOfModules,
  TESTIFY,
  TESTIFY_PACKAGES,
} from "./modules.js";
import { filesBesideMain, type OwnPackage, ownPackages } from "./own-packages.js";
import { openPackages } from "./packages.js";
import { type SourceFile, textOf, withImportsMended, withoutUnnamedImports } from "./source-file.js";
import { importsHarness, MAIN_FILE, type Sources, sourcesOf } from "./sources.js";
import { HARNESS } from "./test-code.js";

const COMPILE_SECONDS = 60;
/** The compiler reports unused imports only when nothing else is wrong: one round adds, one drops, one builds. */
const ROUNDS = 3;
/** Errors that seldom depend on the sample. */
const FAULT_OF_TESTS =
  /^(?:\.\/)?tests\.go:(\d+):\d+: (?:syntax error: |(?=no new variables|declared and not used|\S+ redeclared))(.*)/m;

export const toolchain: Toolchain = {
  forms: ["calls", "code", "stdin"],
  packages: PACKAGES,
  describe: async (signal) => (await findGo(signal)).version,
  open,
  takesLibrary: isModule,
  knownGood: "package main\n\nfunc add(a int, b int) int {\n\treturn a + b\n}\n",
  isCompiled: true,
  main: /\bfunc\s+main\s*\(/,
  // A prompt may import "testing" for its tests alone. A `Test` function would take longer to link.
  emptyTests: 'import "testing"\n\nfunc main() { var _ testing.T }',
  testCode: { canFail: mayFail },
  undefinedName: /undefined: (?<name>\w+)|undeclared/,
  libraries: {
    names: [TESTIFY],
    present: async () => (isModule(fetchedLibraries("go")) ? [TESTIFY] : []),
    fetch: fetchTestify,
  },
};

async function open(setup: RunnerSetup): Promise<Runner> {
  const install = await findGo(setup.signal);
  const modules = [...setup.libraries, fetchedLibraries("go")].filter(isModule).map(moduleAt);
  const key = JSON.stringify([install.version, hashOfHarness("go"), stampOfModules(modules)]);
  const packages = await openPackages(install, modules, key, setup);
  const importable = [...packages.standard, ...TESTIFY_PACKAGES];
  // The tools live for a moment, so they collect garbage only when memory runs short.
  const building: Profile = {
    readable: [install.tools, packages.folder],
    env: { ...install.env, GOGC: "off", GOMEMLIMIT: "1GiB" },
  };
  const running: Profile = {
    readable: [],
    env: { GOMAXPROCS: "2", GOMEMLIMIT: `${Math.floor(setup.memoryMib * 0.8)}MiB` },
  };

  function compile(files: SourceFile[], own: OwnPackage[]): Promise<Ending> {
    const sources = Object.fromEntries(files.map((file) => [file.name, textOf(file)]));
    return setup.sandbox.run({
      profile: building,
      command: [
        "/bin/sh",
        "-c",
        buildScript(Object.keys(sources), own),
        "sh",
        install.tools,
        packages.importcfg,
      ],
      files: Object.assign({ ...NO_TELEMETRY }, sources, ...own.map((each) => each.files)),
      seconds: COMPILE_SECONDS,
      isBuild: true,
      keep: ["program"],
    });
  }

  async function build(program: Build): Promise<Built> {
    const ways = sourcesOf(program);
    if ("problem" in ways) return ways;
    let built: Built = { problem: "" };
    for (const sources of ways) if (isBuildFailure(built)) built = await buildFrom(program, sources);
    return built;
  }

  async function buildFrom(program: Build, sources: Sources): Promise<Built> {
    let files = [...sources.files, ...filesBesideMain(program)].map((file) =>
      withoutUnnamedImports(file, packages.standard),
    );
    for (let round = 1; ; round++) {
      const imported = files.flatMap(({ imports }) => imports.map(({ path }) => path));
      const own = ownPackages(program, imported, packages.standard);
      const ofOwn = own.flatMap(({ imports }) => imports);
      const paths = [...imported, ...ofOwn].filter((path) => !own.some((each) => each.path === path));
      const missing =
        files.map(importsHarness).find(Boolean) ??
        ofOwn.find((path) => path.startsWith(HARNESS)) ??
        (await packages.prepare(["runtime", ...paths]));
      if (missing !== undefined) return { problem: `package "${shorten(missing, 200)}" is not installed` };
      const { exitCode, limit, stderr, kept } = await compile(files, own);
      if (exitCode === 0 && kept.program)
        return {
          profile: running,
          command: ["./program"],
          files: { ...sources.beside, program: kept.program },
        };
      if (limit) return { problem: `compiling passed the limit on ${limit}` };
      const mended = files.map((file) => withImportsMended(file, stderr, importable));
      if (round === ROUNDS || mended.every((file, at) => file === files[at]))
        return failureOf(program, stderr);
      files = mended;
    }
  }

  return {
    fingerprint: sha256(key),
    readable: [...building.readable, ...install.readable],
    build,
    shell: { readable: install.readable, env: { ...install.env, PATH: pathWith(dirname(install.program)) } },
    missingLibrary: (message) => missingLibrary(message, modules),
  };
}

/** It takes the folder of the tools and the importcfg. */
function buildScript(sources: string[], own: OwnPackage[]): string {
  const compile = (path: string, archive: string, names: string[]): string =>
    `"$tools/compile" -p ${quoteWord(path)} -complete -e -dwarf=false -trimpath "$PWD" -importcfg "$importcfg" -o ${archive} ${names.map(quoteWord).join(" ")} >&2`;
  return [
    "tools=$1 importcfg=$2",
    ...(own.length > 0 ? ['cat "$importcfg" > own.importcfg', "importcfg=own.importcfg"] : []),
    ...own.flatMap(({ path, files }, at) => [
      compile(path, `own${at}.a`, Object.keys(files)),
      `printf '\\n%s\\n' ${quoteWord(`packagefile ${path}=own${at}.a`)} >> own.importcfg`,
    ]),
    compile("main", "main.a", sources),
    'exec "$tools/link" -s -w -importcfg "$importcfg" -o program main.a',
  ].join(" && ");
}

function failureOf(program: Build, stderr: string): Built {
  if (/^\S*link: fingerprint mismatch/m.test(stderr))
    throw new AssizeError(
      `Two Go libraries need different versions of a package. Require both in one module. ${shorten(stderr, 500)}`,
    );
  const [, line, fault] = FAULT_OF_TESTS.exec(stderr) ?? [];
  if (line && fault) return { problem: faultInTests(shorten(fault, 500), line) };
  const errors = stderr
    .trim()
    .replace(/^\.\//gm, "")
    .split(/\n(?!\t)/);
  const own = errors.filter((error) => !error.startsWith(MAIN_FILE));
  if (program.form === "calls" && own.length === 0 && stderr.includes("undefined"))
    return lacksFunction(program.entryPoint);
  const shown = (own.length > 0 ? own : errors).slice(0, 3).map((error) => shorten(error, 500));
  return { problem: shown.join("\n") || "the compiler made no program" };
}

/**
 * A module goes by the first three parts of its packages' paths, as on the common hosts. A package that an installed
 * module lacks goes by its own path.
 */
function missingLibrary(message: string, modules: Module[]): string | undefined {
  const path = /package "([^"]+)" is not installed/.exec(message)?.[1];
  if (path === undefined || modules.some((module) => provides(module, path))) return path;
  return path.split("/").slice(0, 3).join("/");
}
