/** Finds the .NET SDK. Only its compiler, its reference assemblies and the runtime are used, so there is no project and no restore. */
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { findProgram, missingToolchain } from "../../../execution/sandbox/tools.js";

export interface Sdk {
  /** The program `dotnet`. */
  host: string;
  /** Such as ".NET SDK 10.0.401". */
  name: string;
  /** The version of the runtime. */
  runtime: string;
  /** The folder of the C# compiler. */
  compiler: string;
  /** The assemblies that describe the standard library to the compiler. */
  references: string[];
  /** The folder of the standard library's source generators. */
  generators: string;
  readable: string[];
}

export const PACKAGES = { conda: "dotnet-sdk", brew: "dotnet" };
const OLDEST = 8;

export function findSdk(): Sdk {
  const found = findProgram("dotnet");
  const folder = found && dirname(realpathSync(found));
  // Homebrew's `dotnet` is a script, and conda's may be.
  const roots = folder ? [folder, join(folder, "../libexec"), join(folder, "../lib/dotnet")] : [];
  const root = roots.find((each) => existsSync(join(each, "sdk")));
  const version = root && newestIn(join(root, "sdk"));
  if (!root || !version)
    throw missingToolchain(`The .NET SDK, version ${OLDEST} or later (dotnet),`, PACKAGES);
  const major = Number.parseInt(version, 10);
  if (major < OLDEST)
    throw new AssizeError(`The .NET SDK in ${root} is version ${version}. Install ${OLDEST} or later.`);
  const packs = join(root, "packs", "Microsoft.NETCore.App.Ref");
  const runtime = newestIn(join(root, "shared", "Microsoft.NETCore.App"), `${major}.`);
  const pack = newestIn(packs, `${major}.`);
  if (!runtime || !pack)
    throw new AssizeError(
      `The .NET SDK ${version} in ${root} lacks its runtime or its targeting pack. Install it again.`,
    );
  return {
    host: join(root, "dotnet"),
    name: `.NET SDK ${version}`,
    runtime,
    compiler: join(root, "sdk", version, "Roslyn", "bincore"),
    references: assembliesIn(join(packs, pack, "ref", `net${major}.0`)),
    generators: join(packs, pack, "analyzers", "dotnet", "cs"),
    readable: [
      ...["dotnet", "host", "shared", "sdk", "packs"].map((name) => join(root, name)),
      ...condaLibraries(root),
    ],
  };
}

export function assembliesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".dll"))
    .map((name) => join(folder, name));
}

function newestIn(folder: string, prefix = ""): string | undefined {
  const versions = existsSync(folder)
    ? readdirSync(folder).filter((name) => /^\d/.test(name) && name.startsWith(prefix))
    : [];
  return versions.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
}

/** Conda's SDK, in PREFIX/lib/dotnet, loads ICU and others from PREFIX/lib. */
function condaLibraries(root: string): string[] {
  return existsSync(join(root, "../../conda-meta")) ? [dirname(root)] : [];
}
