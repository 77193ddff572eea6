/** The installed packages that lie inside a repository. Tests take them from the disk, so a change must have no say in them. */

import { basename, dirname, join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { shell } from "../../base/shell.js";
import { activeEnvironment, environmentIn } from "../../execution/environments.js";
import { allSetUps } from "../../execution/views/equipment.js";
import type { CheckOptions } from "./options.js";
import { pathWithin } from "./repository.js";

const FIXTURES = /(?:^|\/)_*(?:fixtures?|tests?)_*\//;

/** Gives, for a path of the repository, the environment that holds it or that it is. */
export type FindEnvironment = (path: string) => string | undefined;

export async function openEnvironments(
  root: string,
  { environment, libraries }: CheckOptions,
): Promise<FindEnvironment> {
  const kinds = (await allSetUps()).flatMap(({ environments }) => environments ?? []);
  const chosen = kinds.flatMap((kind) =>
    [root, environment, libraries, activeEnvironment(kind)]
      .flat()
      .flatMap((folder) => (typeof folder === "string" && environmentIn(folder, kind)) || [])
      .map((folder) => pathWithin(root, folder)),
  );
  // A workspace's packages have their own.
  const isUsual = (path: string): boolean =>
    kinds.some((kind) => kind.usualPlaces.includes(basename(path)) && kind.isOne(join(root, path)));
  const find: FindEnvironment = (path) => {
    if (path === ".") return undefined;
    return (
      find(dirname(path)) ??
      (chosen.includes(path) || (isUsual(path) && !FIXTURES.test(path)) ? path : undefined)
    );
  };
  return find;
}

export function refuseEnvironment(name: string, paths: string[], find: FindEnvironment): void {
  const path = paths.find(find);
  if (path !== undefined)
    throw new AssizeError(
      `The change in ${name} touches ${path}, in the environment that the tests run in, so they could not be trusted. Take it out of git, as with: ${shell`git rm -r --cached ${find(path) ?? path}`}`,
    );
}
