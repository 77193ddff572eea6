/** C++: one call of the compiler for each sample, with precompiled headers and a prebuilt harness. */
import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { sha256 } from "../../../base/text.js";
import type { Files, Profile } from "../../../execution/sandbox/job.js";
import { hashOfHarness, pathWith, stampOf } from "../../../execution/sandbox/tools.js";
import {
  type Build,
  type Built,
  isBuildFailure,
  lacksFunction,
  type Runner,
  type RunnerSetup,
  type Toolchain,
  textFilesOf,
} from "../../parts/runner.js";
import { builtFolder } from "../../shared/built.js";
import { mayFail } from "../../shared/can-fail.js";
import {
  type Compiler,
  findCompiler,
  firstErrors,
  missingHeader,
  PACKAGES,
  quickLinker,
} from "./compiler.js";
import { fetchedPrefix, fetchLibraries, KNOWN_LIBRARIES, presentLibraries } from "./fetch.js";
import { includedHeaders, libraryAt, linkFlags } from "./libraries.js";
import { copyOfHarness, prebuiltParts, type Recipe } from "./prebuilt.js";
import { MAIN_FILE, type Sources, sourcesOf } from "./sources.js";

const COMPILE_SECONDS = 60;
/** Contest judges allow deep recursion. */
const CONTEST_STACK_MIB = 256;
const SOURCE = /\.(cpp|cc|cxx)$/;
const SOURCE_OR_HEADER = /\.(cpp|cc|cxx|h|hpp|hh)$/;
const EVERY_HEADER = "bits/stdc++.h";
const HARNESS_HEADER = "harness.h";
/** The errors that a header can cause in code that did not ask for it. */
const NAME_CLASH = /ambiguous|redeclar|redefinition|conflict|different kind/;
/** Otherwise a function that ends without `return` gives a stray byte, which can equal both true and false. */
const TRAP_MISSING_RETURN = ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"];
/** The process starts in the harness, which then calls `main`. */
const START_IN_HARNESS = process.platform === "darwin" ? "-Wl,-e,___wrap_main" : "-Wl,--wrap=main";
const UNDEFINED_NAME =
  /(?<name>\w+(?=['’]? (?:was not declared|has not been declared|does not name a type))|(?<=(?:undeclared identifier|unknown type name) ['‘]?)\w+)|not declared|undeclared|does not name a type|has not been declared|undefined reference/;
const MAY_BE_SYNTAX_OF_TESTS = /^tests\.cpp:(?!.*(?:not declared|undeclared|no match|no member))/;

export const toolchain: Toolchain = {
  forms: ["calls", "code", "stdin"],
  packages: PACKAGES,
  describe: async (signal) => (await findCompiler(signal)).name,
  open,
  takesLibrary: (path) => libraryAt(path) !== undefined,
  knownGood: "int add(int a, int b) { return a + b; }\n",
  isCompiled: true,
  main: /\b(?:int|void)\s+main\s*\(/,
  emptyTests: "int main() {}",
  testCode: { canFail: mayFail, readingsToDoubt },
  undefinedName: UNDEFINED_NAME,
  libraries: { names: KNOWN_LIBRARIES, present: presentLibraries, fetch: fetchLibraries },
};

/** Test code may begin by closing the sample's function, and may be bare statements. */
function readingsToDoubt(tests: string, problem: string): string[] | undefined {
  const code = tests.replace(/^\s*\}/, "");
  return MAY_BE_SYNTAX_OF_TESTS.test(problem) ? [code, `void f() {\n${code}\n}`] : undefined;
}

function isForSpeed(program: Build): boolean {
  return program.conventions.isContest || program.form === "stdin";
}

/** They lie in a folder, where their names cannot clash with ours. One that is included is not also compiled. */
function otherFilesOf(program: Build): { files: Files; flags: string[] } {
  const files = Object.entries(program.files ?? {}).map(([path, contents]) => [`files/${path}`, contents]);
  if (files.length === 0) return { files: {}, flags: [] };
  const texts = [program.code, ...textFilesOf(program, SOURCE_OR_HEADER).map(([, text]) => text)];
  const included = new Set(texts.flatMap(includedHeaders).map((path) => posix.basename(path)));
  const units = textFilesOf(program, SOURCE).filter(([path]) => !included.has(posix.basename(path)));
  const folders = [posix.join("files", posix.dirname(program.main ?? "")), "files", "files/include"];
  return {
    // The main file's folder must exist for a path that leads through it.
    files: Object.fromEntries([...files, [`files/${program.main}`, program.code]]),
    flags: [...folders.flatMap((folder) => ["-I", folder]), ...units.map(([path]) => `files/${path}`)],
  };
}

function recipeOf(program: Build, compiler: Compiler, harness: string): Recipe {
  const { implied, standards } = program.conventions;
  const asksForAll = includedHeaders(program.code).includes(EVERY_HEADER);
  return {
    flags: [
      `-std=${standards?.cpp ?? compiler.newestStandard}`,
      isForSpeed(program) ? "-O2" : "-O0",
      ...TRAP_MISSING_RETURN,
      ...["-pthread", "-pipe", "-w", "-idirafter", harness],
    ],
    headers: [...(implied?.cpp && !asksForAll ? implied.cpp : [EVERY_HEADER]), join(harness, HARNESS_HEADER)],
  };
}

async function open(setup: RunnerSetup): Promise<Runner> {
  const { sandbox } = setup;
  const compiler = await findCompiler(setup.signal);
  const libraries = [...setup.libraries, ...KNOWN_LIBRARIES.map(fetchedPrefix)].flatMap(
    (path) => libraryAt(path) ?? [],
  );
  const libraryFiles = libraries.flatMap((library) => library.readable);
  const harnessCopy = await copyOfHarness(setup.signal);
  const profile: Profile = {
    readable: [...compiler.folders, builtFolder(), ...libraryFiles],
    env: { LC_ALL: "C" },
  };
  const key = JSON.stringify([compiler, stampOf([compiler.path]), hashOfHarness("cpp")]);
  const present = await presentLibraries();
  const prebuilt = prebuiltParts(compiler, profile, key, harnessCopy, setup);
  const commonFlags = [
    ...(await quickLinker(compiler, sandbox, profile)),
    ...(compiler.isClang
      ? ["-ferror-limit=3", "-fno-caret-diagnostics"]
      : ["-fmax-errors=3", "-fno-diagnostics-show-caret", "-fno-use-linker-plugin"]),
    ...libraries.flatMap(({ headers }) => (headers ? ["-isystem", headers] : [])),
  ];

  async function compile(program: Build, flags: string[], usingStd: boolean): Promise<Built> {
    const ways = sourcesOf(program, usingStd);
    if ("problem" in ways) return ways;
    let built: Built = { problem: "" };
    for (const files of ways) if (isBuildFailure(built)) built = await compileFiles(program, flags, files);
    return built;
  }

  async function compileFiles(program: Build, flags: string[], files: Sources): Promise<Built> {
    const harness = program.form === "stdin" ? [] : [await prebuilt.harnessObject(), START_IN_HARNESS];
    const others = otherFilesOf(program);
    const texts = [
      ...Object.values(files),
      ...textFilesOf(program, SOURCE_OR_HEADER).map(([, text]) => text),
    ];
    const linked = linkFlags(libraries, texts.flatMap(includedHeaders));
    const { exitCode, limit, stderr, kept } = await sandbox.run({
      profile,
      command: [
        compiler.path,
        ...commonFlags,
        ...flags,
        MAIN_FILE,
        ...others.flags,
        ...harness,
        ...linked,
        "-s",
        "-o",
        "program",
      ],
      files: { ...others.files, ...files },
      seconds: COMPILE_SECONDS,
      isBuild: true,
      keep: ["program"],
    });
    if (exitCode === 0 && kept.program)
      return {
        profile,
        command: ["./program"],
        files: { program: kept.program },
        stackMib: isForSpeed(program) ? CONTEST_STACK_MIB : undefined,
      };
    if (limit) return { problem: `compiling passed the limit on ${limit}` };
    const isFirstErrorOurs = /^.*\berror: .*/m.exec(stderr)?.[0].startsWith(MAIN_FILE);
    if (
      program.form === "calls" &&
      isFirstErrorOurs &&
      /not been declared|no member named|not a member/.test(stderr)
    )
      return lacksFunction(program.entryPoint);
    return { problem: firstErrors(stderr) || "the compiler made no program" };
  }

  return {
    fingerprint: sha256(JSON.stringify([key, stampOf(libraryFiles), present])),
    readable: profile.readable,
    shell: { ...profile, env: { ...profile.env, PATH: pathWith(dirname(compiler.path)) } },

    /** A library goes by its folder, as "boost" does. A header that an installed library lacks goes by its own name. */
    missingLibrary(message) {
      const header = missingHeader(message);
      const folder = header?.split("/")[0] ?? "";
      const isInstalled =
        present.includes(folder) ||
        libraries.some(({ headers }) => headers && existsSync(join(headers, folder)));
      return isInstalled ? header : folder || undefined;
    },

    async build(program: Build) {
      const recipe = recipeOf(program, compiler, harnessCopy);
      const [headers] = await Promise.all([
        prebuilt.headerFlags(recipe),
        program.form === "stdin" || prebuilt.harnessObject(),
      ]);
      const built = await compile(
        program,
        [...recipe.flags, ...headers],
        program.conventions.isContest ?? false,
      );
      if (!isBuildFailure(built) || program.conventions.implied?.cpp || !NAME_CLASH.test(built.problem))
        return built;
      // What is implied must not break code that is right as it stands.
      const harness = program.form === "stdin" ? [] : ["-include", join(harnessCopy, HARNESS_HEADER)];
      const asWritten = await compile(program, [...recipe.flags, ...harness], false);
      return isBuildFailure(asWritten) ? built : asWritten;
    },
  };
}
