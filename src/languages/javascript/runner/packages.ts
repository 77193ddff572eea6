/** Where the transpiler's packages lie, so that the sandbox can show those and no others. */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { packagePath } from "../../../base/paths.js";

/** As the package in `from` finds it, which under pnpm is through a link. */
export function packageFolder(name: string, from: string = packagePath()): string {
  const places = createRequire(join(realpathSync(from), "package.json")).resolve.paths(name) ?? [];
  const folder = places
    .map((place) => join(place, name))
    .find((path) => existsSync(join(path, "package.json")));
  if (!folder) throw new AssizeError(`The package ${name} is missing. Install Assize again.`);
  return folder;
}

export function manifestOf(folder: string): { version: string; dependencies?: Record<string, string> } {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export function withDependencies(folders: string[]): string[] {
  const all = new Set(folders);
  for (const folder of all) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {}))
      all.add(packageFolder(name, folder));
  }
  return [...all];
}
