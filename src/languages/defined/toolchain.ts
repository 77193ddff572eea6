/** Runs a user's own language by the commands of its definition. No text of a sample ever becomes part of a command. */
import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { sha256, shorten } from "../../base/text.js";
import type { Ending, Files, Launch } from "../../execution/sandbox/job.js";
import { harnessFolder, SHELL, stampOf } from "../../execution/sandbox/tools.js";
import type { LanguageDefinition } from "../definition.js";
import type { Build, Built, Runner, RunnerSetup, Toolchain } from "../parts/runner.js";
import { findPrograms, makeProfile } from "./programs.js";

const BUILD_SECONDS = 120;
/** What a build has left in its folder. */
const ARCHIVE = ".assize-built.tar";
const NONSENSE = "\n\n )( ] nonsense [ } {\n";

// Nothing is known of the language, so these go by the words that languages have in common.
const WAY_TO_FAIL =
  /assert|expect|check|test|error|fail|throw|raise|panic|exit|quit|halt|stop|abort|should|\b(?:die|croak|ok|is|is_deeply|require)\b/i;
const EXIT = /\b(?:_?exit(?:Process|With|Success)?|quit|halt)\b|\bq\(|^[ \t]*stop[ \t\d]*$/im;
const MISSING_LIBRARY =
  /\bmodule ['‘"](?<module>[\w.-]+)['’"] not found|Can't locate (?<perl>\w+)[\w/]*\.pm|no package called ['‘](?<r>[\w.]+)/;

export function makeToolchain(title: string, definition: LanguageDefinition): Toolchain {
  return {
    forms: ["code", "stdin"],
    describe: async () => findPrograms(title, definition).join(", ") || definition.run,
    open: (setup) => open(title, definition, setup),
    isCompiled: definition.build !== undefined,
    testCode: { canFail: (tests) => WAY_TO_FAIL.test(tests) },
  };
}

async function open(
  title: string,
  definition: LanguageDefinition,
  { sandbox }: RunnerSetup,
): Promise<Runner> {
  const harness = harnessFolder("defined");
  const own = makeProfile(title, definition);
  const profile = { ...own, readable: [...own.readable, harness] };
  const file = `solution.${definition.extension}`;
  const fill = (line: string): string => line.replaceAll("{file}", file);
  const start = (form: string, line: string, ...rest: string[]): string[] => [
    SHELL,
    join(harness, "harness.sh"),
    form,
    fill(line),
    ...rest,
  ];

  /** Gives the files that `run` needs, or how the build ended without them. */
  async function compile(files: Files): Promise<{ files: Files } | Ending> {
    if (definition.build === undefined) return { files };
    const command = start("build", definition.build);
    const ending = await sandbox.run({
      profile,
      command,
      files,
      seconds: BUILD_SECONDS,
      isBuild: true,
      outputBytes: 10_000,
      keep: [ARCHIVE],
    });
    const archive = ending.kept[ARCHIVE];
    return ending.exitCode === 0 && archive ? { files: { [ARCHIVE]: archive } } : ending;
  }

  async function build(program: Build): Promise<Built> {
    const { code, command } =
      program.form === "code"
        ? withTests(program.code, program.tests)
        : { code: program.code, command: start("stdin", definition.run) };
    const built = await compile({ ...program.files, [file]: code });
    return "files" in built ? { profile, command, files: built.files } : { problem: quote(built) };
  }

  /** harness.sh says what the last two arguments mean. */
  function withTests(sample: string, tests: string): { code: string } & Pick<Launch, "command"> {
    const marker = `assize-${randomUUID()}`;
    const end = definition.print?.replaceAll("{text}", marker);
    const isEndCertain = end !== undefined && !EXIT.test(tests);
    const withoutMarker = isEndCertain ? "early" : EXIT.test(sample) ? "unknown" : "ended";
    return {
      code: [sample, tests, end ?? "", ""].join("\n"),
      command: start("code", definition.run, marker, withoutMarker),
    };
  }

  async function buildAndRun(code: string): Promise<Ending> {
    const built = await compile({ [file]: code });
    if (!("files" in built)) return built;
    return sandbox.run({
      profile,
      command: start("stdin", definition.run),
      files: built.files,
      seconds: BUILD_SECONDS,
    });
  }

  /** Where no program is known to be right, an empty one may well fail. But in the same words as nonsense, it was never read. */
  async function findFault(): Promise<string | undefined> {
    const right = definition.example ?? definition.print?.replaceAll("{text}", "assize");
    const ending = await buildAndRun(right ?? "");
    if (ending.exitCode === 0) return undefined;
    const said = quote(ending);
    if (right !== undefined) return `its \`${definition.example ? "example" : "print"}\` fails with: ${said}`;
    const isUnread = said === quote(await buildAndRun(NONSENSE));
    return isUnread ? `any program fails with: ${said}` : undefined;
  }

  const fault = await findFault();
  if (fault !== undefined)
    throw new AssizeError(
      `The definition of ${title} does not work in the sandbox, where ${fault}\nIf the toolchain needs more folders or variables, add them as \`readable\` and \`env\`.`,
    );
  const programs = findPrograms(title, definition).map((path) => realpathSync(path));
  return {
    fingerprint: sha256(JSON.stringify([definition, stampOf([...programs, ...own.readable])])),
    readable: profile.readable,
    build,
    missingLibrary: (message) => Object.values(MISSING_LIBRARY.exec(message)?.groups ?? {}).find(Boolean),
  };
}

function quote({ stderr, stdout, limit, exitCode, signal }: Ending): string {
  if (limit) return `it went over its limit of ${limit}`;
  return (
    shorten(stderr.trim() || stdout.toString().trim(), 1000) ||
    `it ended with ${signal ?? `status ${exitCode}`}`
  );
}
