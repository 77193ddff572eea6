/** Finds the JDK, and what of the machine it needs to read. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import {
  findProgram,
  harnessFolder,
  missingToolchain,
  runTool,
  stampOf,
} from "../../../execution/sandbox/tools.js";

export interface Jdk {
  home: string;
  version: string;
  /** Changes when the JDK is updated. */
  stamp: string;
  readable: string[];
}

const OLDEST = 11;
export const PACKAGES = { apt: "default-jdk-headless", brew: "openjdk" };

export async function findJdk(signal: AbortSignal): Promise<Jdk> {
  const javac = findProgram("javac");
  const found = javac && (describedBeside(javac) ?? (await askedBeside(javac, signal)));
  if (!found) throw missingToolchain(`A JDK, version ${OLDEST} or later (javac),`, PACKAGES);
  const { home, version } = found;
  if (Number.parseInt(version, 10) < OLDEST)
    throw new AssizeError(
      `The JDK in ${home} is version ${version}. Put ${OLDEST} or later first on the PATH.`,
    );
  const stamp = version + stampOf([join(home, "lib", "modules")]);
  return { home, version, stamp, readable: [home, ...linkedFrom(home), ...condaLibraries(home)] };
}

type Found = Pick<Jdk, "home" | "version">;

/** Most JDKs have a `release` file, which saves starting one. */
function describedBeside(javac: string): Found | undefined {
  const home = dirname(dirname(realpathSync(javac)));
  const release = join(home, "release");
  const version = existsSync(release) && /^JAVA_VERSION="([^"]+)"/m.exec(readFileSync(release, "utf8"))?.[1];
  return version ? { home, version } : undefined;
}

/** For conda's, which lacks that file, and for shims. macOS has shims even where no JDK is installed. */
async function askedBeside(javac: string, signal: AbortSignal): Promise<Found | undefined> {
  const script = join(harnessFolder("java"), "Home.java");
  const told = await runTool(join(dirname(javac), "java"), [script], { signal }).catch(() => "");
  signal.throwIfAborted();
  const [home, version] = told.split("\n").slice(-2);
  return home && version ? { home: realpathSync(home), version } : undefined;
}

/** Linux distributions keep a JDK's settings under /etc, and link to them. */
function linkedFrom(home: string): string[] {
  const targets = ["conf", "lib"]
    .flatMap((name) => linksAt(join(home, name)))
    .filter((target) => !target.startsWith(`${home}/`))
    .map((target) => /^\/etc\/[^/]*(?:java|jdk)[^/]*/.exec(target)?.[0] ?? target);
  return [...new Set(targets)];
}

function linksAt(path: string): string[] {
  if (!existsSync(path)) return [];
  const real = realpathSync(path);
  if (real !== path) return [real];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() || entry.isSymbolicLink() ? linksAt(join(path, entry.name)) : [],
  );
}

/** Conda's JDK, in PREFIX/lib/jvm, loads zlib and others from PREFIX/lib. */
function condaLibraries(home: string): string[] {
  return existsSync(join(home, "../../conda-meta")) ? [dirname(home)] : [];
}

/** Runs one of the JDK's programs on the harness, without the options that a user may have set for every JVM. */
export function runJdkTool(
  jdk: Jdk,
  name: string,
  args: string[],
  cwd: string,
  signal: AbortSignal,
): Promise<string> {
  return runTool(join(jdk.home, "bin", name), args, { cwd, signal, env: JVM_ENV });
}

/** The locale decides how a JVM reads its arguments and names of files. */
export const JVM_ENV = { LC_ALL: "C.UTF-8" };
