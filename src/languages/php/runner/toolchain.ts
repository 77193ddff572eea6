/** PHP, with the extensions that the user's php.ini loads and none of its other settings. */
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { sha256 } from "../../../base/text.js";
import { harnessFolder } from "../../../execution/sandbox/tools.js";
import { words } from "../../../syntax/syntax.js";
import type { Build, Built, Runner, RunnerSetup, Toolchain } from "../../parts/runner.js";
import { installationOf } from "../../shared/installation.js";
import { findLack, findPhp, PACKAGES } from "./install.js";
import { canFail, rewriteTests, withOpeningTag } from "./test-code.js";

const SETTINGS = [
  "zend.assertions=1",
  "assert.exception=1",
  "display_errors=stderr",
  "log_errors=0",
  "html_errors=0",
];

/** A class that is missing from any other namespace, such as `App`, is one that the sample should have declared. */
const WELL_KNOWN =
  words(`Aws Brick Carbon Doctrine Dotenv Ds Faker Firebase GuzzleHttp Illuminate Laminas League Mockery
  Money Monolog Nette PHPMailer PhpOffice Predis Psr Ramsey React Respect Slim Spatie Symfony Twig Webmozart`);

export const toolchain: Toolchain = {
  forms: ["calls", "code", "stdin"],
  packages: PACKAGES,
  describe: async (signal) => `PHP ${(await findPhp(signal)).version}`,
  open,
  takesLibrary: (path) => findAutoloader(path) !== undefined,
  knownGood: "<?php\nfunction add($a, $b) {\n    return $a + $b;\n}\n",
  testCode: { canFail },
  undefinedName:
    /(?:Call to undefined function |(?:Class|Interface|Trait|Undefined constant) ")(?:\w+\\)*(?<name>\w+)/,
};

async function open({ libraries, memoryMib, signal }: RunnerSetup): Promise<Runner> {
  const install = await findPhp(signal);
  const harness = harnessFolder("php");
  const autoloaders = libraries.flatMap((path) => findAutoloader(path) ?? []);
  const profile = {
    readable: [
      ...installationOf(install.executable),
      ...install.extensionFiles,
      harness,
      ...autoloaders.map(dirname),
    ],
    env: { ASSIZE_AUTOLOADERS: autoloaders.join(delimiter) },
  };
  const settings = [
    ...SETTINGS,
    `memory_limit=${memoryMib}M`,
    ...install.extensionFiles.map((file) => `extension=${file}`),
  ];
  const php = [install.executable, "-n", ...settings.flatMap((setting) => ["-d", setting])];

  async function build(program: Build): Promise<Built> {
    const { main = "solution.php" } = program;
    const files = { ...program.files, [main]: withOpeningTag(program.code) };
    if (program.form === "stdin") {
      const prelude = `auto_prepend_file=${join(harness, "prelude.php")}`;
      return { profile, files, startSeconds: 0.1, command: [...php, "-d", prelude, `./${main}`] };
    }
    const command = [...php, join(harness, "harness.php"), program.form, main];
    if (program.form === "calls") return { profile, files, command: [...command, program.entryPoint] };
    const { tests, mustCheck } = rewriteTests(program.tests, {
      sample: program.code,
      entryPoint: program.entryPoint,
      files: Object.keys(program.files ?? {}),
    });
    return {
      profile,
      files: { ...files, "assize-tests.php": tests, "assize-written": program.tests },
      command: [...command, mustCheck ? "must-check" : ""],
    };
  }

  return {
    fingerprint: sha256(JSON.stringify(install)),
    readable: profile.readable,
    build,
    lacks: (message) => findLack(message, install),
    missingLibrary(message) {
      const vendor = /(?:Class|Interface|Trait) "(?<vendor>\w+)\\[\w\\]+" not found/.exec(message)?.groups
        ?.vendor;
      return WELL_KNOWN.has(vendor ?? "") ? vendor : undefined;
    },
  };
}

/** Of Composer's `vendor` folder, or its parent. */
function findAutoloader(path: string): string | undefined {
  return ["autoload.php", "vendor/autoload.php"].map((name) => join(path, name)).find(existsSync);
}
