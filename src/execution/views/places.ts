/** Which folders a view may be made of, and which of their files it must not show. */

import { existsSync, realpathSync } from "node:fs";
import { relative } from "node:path";
import { shell } from "../../base/shell.js";
import { isImage } from "../../store/images/is-image.js";
import { CannotRun } from "../context.js";
import { isInside } from "../sandbox/visible-paths.js";

/** What a worker was started with. */
export interface Offered {
  checkouts: string[];
  environments: string[];
}

/** Those of the paths that lie in the checkout, relative to it. The tasks, with their hidden tests, may well be there. */
export function pathsInside(checkout: string, paths: string[]): string[] {
  const root = realpathSync(checkout);
  return realOnes(paths)
    .filter((path) => path !== root && isInside(path, root))
    .map((path) => relative(root, path));
}

/** On a worker, a job may name only what lies in the folders that it was started with. */
export function checkOffered(wanted: { checkout: string; environment?: string }, offered: Offered): void {
  const check = (path: string | undefined, folders: string[], flag: string): void => {
    if (
      path === undefined ||
      realOnes([path]).some((real) => realOnes(folders).some((each) => isInside(real, each)))
    )
      return;
    throw new CannotRun(
      `${path} is not among the worker's own folders. Start it with: assize worker ${flag} ${shell`${path}`}`,
    );
  };
  const { checkouts, environments } = offered;
  // An image may be its own checkout.
  if (wanted.checkout !== wanted.environment || !isImage(wanted.checkout))
    check(wanted.checkout, checkouts, "--checkout");
  check(wanted.environment, [...checkouts, ...environments], "--environment");
}

function realOnes(paths: string[]): string[] {
  return paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
}
