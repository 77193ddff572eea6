/** Finds GCC or Clang, and reads its messages. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { shorten } from "../../../base/text.js";
import type { Profile, Sandbox } from "../../../execution/sandbox/job.js";
import { findProgram, missingToolchain, type Packages, runTool } from "../../../execution/sandbox/tools.js";

/** The compilers of one language. */
export interface CompilerKind {
  title: string;
  gcc: string;
  clang: string;
  /** The language, as the flag `-x` names it. */
  language: string;
  sourceFile: RegExp;
  packages: Packages;
}

export const OF_CPP: CompilerKind = {
  title: "C++",
  gcc: "g++",
  clang: "clang++",
  language: "c++",
  sourceFile: /\.(cpp|cc|cxx)$/,
  packages: { apt: "g++", brew: "gcc" },
};

export interface Compiler {
  kind: CompilerKind;
  path: string;
  /** Such as "g++ 12.2.0". */
  name: string;
  isClang: boolean;
  /** The newest of C++20 and C++17 that it knows. */
  newestStandard: string;
  /** Where it is installed, if that is not among the system's folders. */
  folders: string[];
}

export async function findCompiler(kind: CompilerKind, signal?: AbortSignal): Promise<Compiler> {
  const found = findProgram(kind.gcc, kind.clang);
  if (!found)
    throw missingToolchain(`A ${kind.title} compiler (${kind.gcc} or ${kind.clang})`, kind.packages);
  // Its name tells a compiler its language, so a link is followed only to the folder. ccache has no use in a sandbox.
  const real = realpathSync(found);
  const sibling = join(basename(real) === "ccache" ? "/usr/bin" : dirname(real), basename(found));
  const path = existsSync(sibling) ? sibling : real;

  const macros = await runTool(path, ["-x", kind.language, "-dM", "-E", "-"], { signal });
  const macro = (name: string): string | undefined =>
    new RegExp(`^#define ${name} (\\d+)`, "m").exec(macros)?.[1];
  const isClang = macro("__clang__") !== undefined;
  const version = (
    isClang
      ? ["__clang_major__", "__clang_minor__", "__clang_patchlevel__"]
      : ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"]
  ).map(macro);
  const prefix = dirname(dirname(path));
  const target = (await runTool(path, ["-dumpmachine"], { signal })).trim();
  return {
    kind,
    path,
    name: `${isClang ? kind.clang : kind.gcc} ${version.join(".")}`,
    isClang,
    newestStandard: Number(version[0]) >= 10 ? "gnu++20" : "gnu++17",
    folders: ["bin", "include", "lib", "lib64", "libexec", target].map((name) => join(prefix, name)),
  };
}

/** Each with one thread, since the workers fill the cores. For programs this small, gold is as quick as any. */
const LINKERS = [
  ["-fuse-ld=gold"],
  ["-fuse-ld=lld", "-Wl,--threads=1"],
  ["-fuse-ld=mold", "-Wl,--no-threads,--no-fork"],
];

/** The flags that choose a quicker linker than the default, if one works in the sandbox. */
export async function quickLinker(compiler: Compiler, sandbox: Sandbox, profile: Profile): Promise<string[]> {
  for (const flags of LINKERS) {
    const command = [compiler.path, ...flags, "-x", compiler.kind.language, "empty"];
    const files = { empty: "int main() {}\n" };
    const { exitCode } = await sandbox.run({ profile, command, files, seconds: 30, isBuild: true });
    if (exitCode === 0) return flags;
  }
  return [];
}

const OWN_PLACE = /(?:^|from )(?:\.\/)?((?:sample|tests)\.c(?:pp)?:\d+)/;
const ERROR = /\berror: |undefined reference|undefined symbol|multiple definition/;

/** The first errors. One inside a library's template is put at the sample's line that led to it. */
export function firstErrors(stderr: string): string {
  const lines = stderr.split("\n").map((line) => line.replace(/^\.\//, ""));
  const ownPlace = (line: string): string | undefined => OWN_PLACE.exec(line)?.[1];
  const errors = lines.flatMap((line, at) => {
    if (!ERROR.test(line) || /^collect2|linker command failed/.test(line)) return [];
    if (ownPlace(line)) return [line];
    // g++ names that line before the error, and clang++ after it.
    const cause = (text: string): boolean =>
      /required from here|requested here/.test(text) && !!ownPlace(text);
    const place = ownPlace(lines.slice(0, at).findLast(cause) ?? lines.slice(at).find(cause) ?? "");
    const message = line.slice(line.search(ERROR));
    return [place ? `${place}: ${message}` : message];
  });
  // After a syntax error, the headers that follow have errors too.
  const placed = errors.filter(ownPlace);
  const shown = [...new Set(placed.length > 0 ? placed : errors)]
    .slice(0, 3)
    .map((line) => shorten(line, 500));
  return shown.join("\n") || shorten(stderr.trim(), 1000);
}

export function missingHeader(message: string): string | undefined {
  const found = /fatal error: (?:([^\s:]+): No such file|'([^']+)' file not found)/.exec(message);
  return found?.[1] ?? found?.[2];
}
