/** Go libraries: folders with a go.mod. Each provides its own packages, and those of its requirements. */
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { AssizeError, messageOf } from "../../../base/errors.js";
import { fetchedLibraries, runTool, stampOf } from "../../../execution/sandbox/tools.js";
import { withLock } from "../../../store/lock.js";
import { findGo } from "./install.js";

export const TESTIFY = "github.com/stretchr/testify";
const TESTIFY_VERSION = "v1.11.1";
/** The packages that tests may use without importing them. */
export const TESTIFY_PACKAGES = ["assert", "require"].map((name) => `${TESTIFY}/${name}`);

export interface Module {
  folder: string;
  /** The paths of the modules that it names: its own, and its requirements. */
  provides: string[];
  /** Its folder, and those that its `replace` lines lead to. */
  readable: string[];
}

export function isModule(path: string): boolean {
  return existsSync(join(path, "go.mod"));
}

export function moduleAt(folder: string): Module {
  const text = readFileSync(join(folder, "go.mod"), "utf8");
  const captured = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map((match) => match[1] as string);
  const replacements = captured(/=>[ \t]*"?([./][^\s"]*)/g).map((path) => resolve(folder, path));
  return {
    folder,
    provides: [
      ...captured(/^module[ \t]+"?([^\s"]+)/gm),
      ...captured(/^(?:require)?[ \t]*"?([^\s"]+)"? v\d/gm),
    ],
    readable: [folder, ...replacements.filter(isModule)],
  };
}

export function provides(module: Module, path: string): boolean {
  return module.provides.some((name) => path === name || path.startsWith(`${name}/`));
}

/** Changes when any file of these modules does. */
export function stampOfModules(modules: Module[]): string {
  const withSubfolders = (folder: string): string[] => [
    folder,
    ...readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !/^[._]|^(node_modules|testdata)$/.test(entry.name))
      .flatMap((entry) => withSubfolders(join(folder, entry.name))),
  ];
  return stampOf(modules.flatMap((module) => module.readable.flatMap(withSubfolders)));
}

/** Makes a module that vendors testify, so that it does not depend on the user's module cache afterwards. */
export async function fetchTestify(signal: AbortSignal): Promise<void> {
  const go = await findGo(signal);
  const folder = fetchedLibraries("go");
  await withLock(folder, signal, async () => {
    if (isModule(folder)) return;
    const partial = `${folder}.part`;
    const imports = [...TESTIFY_PACKAGES, `${TESTIFY}/suite`].map((path) => `import _ "${path}"\n`);
    const options = {
      cwd: partial,
      signal,
      env: { ...process.env, GOTOOLCHAIN: "local", GOWORK: "off", GOFLAGS: "-mod=mod" },
    };
    try {
      rmSync(partial, { recursive: true, force: true });
      mkdirSync(partial);
      writeFileSync(
        join(partial, "go.mod"),
        `module assize.invalid/libraries\n\ngo 1.20\n\nrequire ${TESTIFY} ${TESTIFY_VERSION}\n`,
      );
      writeFileSync(join(partial, "libraries.go"), `package libraries\n\n${imports.join("")}`);
      await runTool(go.program, ["mod", "tidy"], options);
      await runTool(go.program, ["mod", "vendor"], options);
      rmSync(folder, { recursive: true, force: true });
      renameSync(partial, folder);
    } catch (error) {
      signal.throwIfAborted();
      throw new AssizeError(
        `Cannot fetch testify: ${messageOf(error)}. Check GOPROXY, or run "go get ${TESTIFY}/assert" in a module of your own and pass its folder to --library.`,
      );
    }
  });
}
