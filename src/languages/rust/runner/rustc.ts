/** Finds the Rust compiler, and reads its messages. */
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { shorten } from "../../../base/text.js";
import { findProgram, missingToolchain, runTool } from "../../../execution/sandbox/tools.js";
import { faultInTests } from "../../shared/names.js";

export interface Rustc {
  /** The compiler itself. The one on the PATH may be rustup's, which needs the home folder. */
  path: string;
  /** Such as "rustc 1.95.0". */
  name: string;
  /** The 95 of 1.95. */
  release: number;
  /** By its full path. To search for it, rustc would start it in a way that the sandbox does not allow. */
  linker: string;
  /** Where the standard library is. */
  standardLibrary: string;
  readable: string[];
}

export const PACKAGES = { apt: "rustc", brew: "rust" };
export const MAIN_FILE = "assize-main.rs";
export const TESTS_FILE = "assize-tests.rs";
const OLDEST_RELEASE = 63;
const SYSTEM_LINKER = "/usr/bin/cc";

export async function findRustc(signal: AbortSignal): Promise<Rustc> {
  const found = findProgram("rustc");
  if (!found) throw missingToolchain("The Rust compiler (rustc)", PACKAGES);
  const linker = existsSync(SYSTEM_LINKER) ? SYSTEM_LINKER : findProgram("cc");
  if (!linker) throw missingToolchain("The linker that Rust uses (cc)", { apt: "gcc", brew: "gcc" });
  // rustc looks for its libraries beside a link to it, while rustup goes by the link's name.
  const asked = basename(realpathSync(found)) === "rustc" ? realpathSync(found) : found;
  // A project's rust-toolchain file could make rustup download or start another program.
  const told = await runTool(asked, ["--print=sysroot", "--print=target-libdir"], { cwd: "/", signal });
  const [sysroot = "", standardLibrary = ""] = told.split("\n");
  const path = join(sysroot, "bin", "rustc");
  const name = (await runTool(path, ["--version"], { signal })).trim().split(" ", 2).join(" ");
  const release = Number(name.split(".")[1]);
  if (release < OLDEST_RELEASE)
    throw new AssizeError(`${name} is too old. Put 1.${OLDEST_RELEASE} or later first on the PATH.`);
  return {
    path,
    name,
    release,
    linker,
    standardLibrary,
    readable: [path, join(sysroot, "lib"), standardLibrary],
  };
}

export interface CompileError {
  /** Such as "error[E0308]: mismatched types". */
  text: string;
  file?: string;
  line: number;
}

const ERROR = /^(?:(?<file>.+?):(?<line>\d+):\d+: )?(?<text>error(?:\[\w+\])?: (?!aborting).*)/gm;
const SYNTAX_ERROR =
  /^error(?:\[E07[56]\d\])?: (?<message>(?:expected|unexpected closing|mismatched closing|unterminated|unknown start|this file contains).*)/;
const MOST_SHOWN = 3;

export function readErrors(stderr: string): CompileError[] {
  return [...stderr.matchAll(ERROR)].map(({ groups: { file, line, text = "" } = {} }) => ({
    text: shorten(text, 500),
    file,
    line: Number(line),
  }));
}

/** `sampleLines` tells the sample's own lines from those that were added after them. */
export function describeErrors(errors: CompileError[], sampleLines: number): string {
  const [first] = errors;
  const syntaxError = first?.file === TESTS_FILE && SYNTAX_ERROR.exec(first.text)?.groups?.message;
  if (syntaxError) return faultInTests(syntaxError, first.line);
  const described = errors.map(({ text, file, line }) => {
    if (file === MAIN_FILE) return line <= sampleLines ? `${text} (line ${line})` : text;
    if (file === undefined || file.startsWith("/")) return text;
    return `${text} (line ${line} of ${file === TESTS_FILE ? "the tests" : file})`;
  });
  return [...new Set(described)].slice(0, MOST_SHOWN).join("\n");
}
