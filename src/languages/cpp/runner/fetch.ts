/** Gets Boost's headers and OpenSSL, where the system lacks them. Each becomes a prefix in the fetched folder. */
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AssizeError, messageOf } from "../../../base/errors.js";
import { fetchedLibraries, findProgram, runTool } from "../../../execution/sandbox/tools.js";
import { withLock } from "../../../store/lock.js";
import { findCompiler, OF_CPP } from "./compiler.js";

interface Known {
  header: string;
  /** The names of its compiled parts. */
  binaries?: RegExp;
  conda: string;
  apt: string;
}

const KNOWN: Record<string, Known> = {
  boost: { header: "boost/any.hpp", conda: "libboost-headers", apt: "libboost-dev" },
  openssl: { header: "openssl/md5.h", binaries: /^lib(crypto|ssl)\./, conda: "openssl", apt: "libssl-dev" },
};

export const KNOWN_LIBRARIES = Object.keys(KNOWN);

export function fetchedPrefix(name: string): string {
  return join(fetchedLibraries("cpp"), name);
}

export async function presentLibraries(): Promise<string[]> {
  const compiler = await findCompiler(OF_CPP).catch(() => undefined);
  const present: string[] = [];
  for (const [name, { header }] of Object.entries(KNOWN)) {
    const isInSystem = async (): Promise<boolean> =>
      compiler !== undefined &&
      (await runTool(compiler.path, ["-x", "c++", "-M", "-include", header, "-"]).then(Boolean, () => false));
    if (existsSync(fetchedPrefix(name)) || (await isInSystem())) present.push(name);
  }
  return present;
}

export async function fetchLibraries(signal: AbortSignal): Promise<void> {
  await withLock(fetchedLibraries("cpp"), signal, async () => {
    const present = await presentLibraries();
    for (const name of KNOWN_LIBRARIES) if (!present.includes(name)) await fetchLibrary(name, signal);
  });
}

/** Unpacks a library under `work`, and gives its folders of headers and of compiled parts. */
type Source = (
  known: Known,
  work: string,
  signal: AbortSignal,
) => Promise<{ include: string[]; lib: string[] } | undefined>;

async function fetchLibrary(name: string, signal: AbortSignal): Promise<void> {
  const known = KNOWN[name] as Known;
  const work = `${fetchedPrefix(name)}.part`;
  const failures: string[] = [];
  for (const source of [fromConda, fromApt]) {
    try {
      rmSync(work, { recursive: true, force: true });
      const prefix = join(work, "prefix");
      mkdirSync(join(prefix, "lib"), { recursive: true });
      const folders = await source(known, work, signal);
      if (!folders) continue;
      for (const headers of folders.include.map((folder) => join(folder, name)).filter(existsSync))
        cpSync(headers, join(prefix, "include", name), { recursive: true, dereference: true });
      // A link to what another package holds leads nowhere, and is left out.
      for (const folder of folders.lib.filter(existsSync))
        for (const file of readdirSync(folder))
          if (known.binaries?.test(file) && existsSync(join(folder, file)))
            cpSync(join(folder, file), join(prefix, "lib", file), { dereference: true });
      if (!existsSync(join(prefix, "include", known.header)))
        throw new Error(`the package lacks ${known.header}`);
      return renameSync(prefix, fetchedPrefix(name));
    } catch (error) {
      signal.throwIfAborted();
      failures.push(messageOf(error));
    } finally {
      rmSync(work, { recursive: true, force: true });
    }
  }
  const command =
    process.platform === "darwin"
      ? `brew install ${name}, and pass --library "$(brew --prefix ${name})"`
      : `sudo apt-get install ${known.apt}`;
  const reason =
    failures.join("; ") ||
    `there is no micromamba, mamba${process.platform === "darwin" ? " or conda" : ", conda or apt-get"} on the PATH`;
  throw new AssizeError(`Cannot fetch ${name}: ${reason}. Install it, for example with: ${command}`);
}

const fromConda: Source = async (known, work, signal) => {
  const conda = findProgram("micromamba", "mamba", "conda");
  if (!conda) return undefined;
  const prefix = join(work, "conda");
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await runTool(conda, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, known.conda], {
    signal,
  });
  return { include: [join(prefix, "include")], lib: [join(prefix, "lib")] };
};

/** Downloading and unpacking needs no root, and changes nothing in the system. */
const fromApt: Source = async (known, work, signal) => {
  const [apt, aptCache, dpkg] = ["apt-get", "apt-cache", "dpkg-deb"].map((name) => findProgram(name));
  if (!apt || !aptCache || !dpkg) return undefined;
  // The package of this name may only depend on the one with the files.
  const depends = await runTool(aptCache, ["depends", known.apt], {
    signal,
    env: { ...process.env, LC_ALL: "C" },
  });
  const parts = [...depends.matchAll(/^ +Depends: ([\w.+-]+)$/gm)].map((match) => match[1] as string);
  await runTool(apt, ["download", known.apt, ...parts], { cwd: work, signal });
  for (const file of readdirSync(work).filter((name) => name.endsWith(".deb")))
    await runTool(dpkg, ["--extract", file, "root"], { cwd: work, signal });
  const withArchitectures = (folder: string): string[] => [
    folder,
    ...(existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => name.includes("-linux-"))
      .map((name) => join(folder, name)),
  ];
  return {
    include: withArchitectures(join(work, "root/usr/include")),
    lib: withArchitectures(join(work, "root/usr/lib")),
  };
};
