/** C++: one call of the compiler for each sample, with precompiled headers and a prebuilt harness. */
import { join } from "node:path";
import { sha256 } from "../../../base/text.js";
import { hashOfHarness, stampOf } from "../../../execution/sandbox/tools.js";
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
import { isForSpeed } from "../../shared/compile.js";
import { type Compiler, findCompiler, firstErrors, OF_CPP } from "./compiler.js";
import { openDriver, START_IN_HARNESS } from "./driver.js";
import { fetchedPrefix, fetchLibraries, KNOWN_LIBRARIES, presentLibraries } from "./fetch.js";
import { includedHeaders, libraryAt } from "./libraries.js";
import { copyOfHarness, prebuiltParts, type Recipe } from "./prebuilt.js";
import { MAIN_FILE, sourcesOf } from "./sources.js";
import { readingsToDoubt } from "./test-code.js";

const EVERY_HEADER = "bits/stdc++.h";
const HARNESS_HEADER = "harness.h";
/** The errors that a header can cause in code that did not ask for it. */
const NAME_CLASH = /ambiguous|redeclar|redefinition|conflict|different kind/;
/** Otherwise a function that ends without `return` gives a stray byte, which can equal both true and false. */
const TRAP_MISSING_RETURN = ["-fsanitize=return", "-fsanitize-undefined-trap-on-error"];
const UNDEFINED_NAME =
  /(?<name>\w+(?=['’]? (?:was not declared|has not been declared|does not name a type))|(?<=(?:undeclared identifier|unknown type name) ['‘]?)\w+)|not declared|undeclared|does not name a type|has not been declared|undefined reference/;

export const toolchain: Toolchain = {
  forms: ["calls", "code", "stdin"],
  packages: OF_CPP.packages,
  describe: async (signal) => (await findCompiler(OF_CPP, signal)).name,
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

/** The first error is in the call that was written for the harness. */
function isFunctionMissing(stderr: string): boolean {
  const isFirstErrorOurs = /^.*\berror: .*/m.exec(stderr)?.[0].startsWith(MAIN_FILE) ?? false;
  return isFirstErrorOurs && /not been declared|no member named|not a member/.test(stderr);
}

async function open(setup: RunnerSetup): Promise<Runner> {
  const compiler = await findCompiler(OF_CPP, setup.signal);
  const harnessCopy = await copyOfHarness(setup.signal);
  const present = await presentLibraries();
  const paths = [...setup.libraries, ...KNOWN_LIBRARIES.map(fetchedPrefix)];
  const driver = await openDriver(compiler, setup.sandbox, { paths, onSystem: present });
  const key = JSON.stringify([compiler, stampOf([compiler.path]), hashOfHarness("cpp")]);
  const prebuilt = prebuiltParts(compiler, driver.profile, key, harnessCopy, setup);

  async function compile(program: Build, flags: string[], usingStd: boolean): Promise<Built> {
    const ways = sourcesOf(program, usingStd);
    if ("problem" in ways) return ways;
    const linked = program.form === "stdin" ? [] : [await prebuilt.harnessObject(), START_IN_HARNESS];
    const readErrors = (stderr: string): string =>
      program.form === "calls" && isFunctionMissing(stderr)
        ? lacksFunction(program.entryPoint).problem
        : firstErrors(stderr);
    let built: Built = { problem: "" };
    for (const sources of ways)
      if (isBuildFailure(built))
        built = await driver.compile(program, { args: [...flags, MAIN_FILE], sources, linked, readErrors });
    return built;
  }

  return {
    fingerprint: sha256(JSON.stringify([key, driver.stamp, present])),
    readable: driver.profile.readable,
    shell: driver.shell,
    missingLibrary: driver.missingLibrary,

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
