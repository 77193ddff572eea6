/** The changes to check, as patches on one commit. */

import { AssizeError } from "../../base/errors.js";
import { shell } from "../../base/shell.js";
import { type FileDiff, isOfSubmodule, readDiff } from "../../patches/read-diff.js";
import { openDiffs } from "./diffs.js";
import { type FindEnvironment, openEnvironments, refuseEnvironment } from "./environments.js";
import type { CheckOptions } from "./options.js";
import { findMergeBase, findRevision, pathWithin, type Revision } from "./repository.js";

export const WORKING_TREE = "the working tree";
const SECRETS = /(?:^|\/)\.env(?:\.(?![^/]*(?:example|sample|template|dist)$)[^/]*)?$/;

/** There is nothing to check. */
export class NoChange extends AssizeError {}

interface Patches {
  /** What they apply to: the last commit that they share with the base. */
  commit: string;
  patches: { name: string; patch: string }[];
}

/** `folder` is an empty one to work in. `submodules` has, by a change's name, those that it adds, moves or removes. */
export async function readChanges(
  root: string,
  base: Revision,
  folder: string,
  options: CheckOptions,
): Promise<Patches & { submodules: Map<string, string[]> }> {
  const findEnvironment = await openEnvironments(root, options);
  const found = await readPatches(root, base, folder, options, findEnvironment);
  const submodules = new Map<string, string[]>();
  for (const { name, patch } of found.patches) {
    const files = readDiff(patch);
    refuseEnvironment(name, files.flatMap(pathsOf), findEnvironment);
    submodules.set(name, [...new Set(files.filter(isOfSubmodule).flatMap(pathsOf))]);
  }
  return { ...found, submodules };
}

function pathsOf({ oldName, newName, move }: FileDiff): string[] {
  const paths = move ? [move.from, move.to] : [oldName, newName].map((name) => name?.replace(/^[ab]\//, ""));
  return paths.filter((path) => path !== undefined);
}

async function readPatches(
  root: string,
  base: Revision,
  folder: string,
  options: CheckOptions,
  findEnvironment: FindEnvironment,
): Promise<Patches> {
  const branches = await Promise.all(
    [...new Set([options.branches ?? []].flat())].map((name) => findRevision(root, name)),
  );
  if (branches.length > 0) return readBranches(root, base, branches, folder, options);
  const commit = await findMergeBase(root, [
    base,
    base.name === "HEAD" ? base : await findRevision(root, "HEAD"),
  ]);
  const diffs = await openDiffs(root, commit, folder);
  const patch = await diffs.ofWorkingTree((paths) => withoutOwnFiles(paths, root, options, findEnvironment));
  if (patch !== "") return { commit, patches: [{ name: WORKING_TREE, patch }] };
  const advice =
    commit === base.commit
      ? "For work that is committed, name what came before it, as in: assize check main"
      : shell`To check that branch itself, run: assize check HEAD ${base.name}`;
  throw new NoChange(`There is no change: the working tree holds nothing that ${base.name} lacks. ${advice}`);
}

async function readBranches(
  root: string,
  base: Revision,
  branches: Revision[],
  folder: string,
  { onWarning }: CheckOptions,
): Promise<Patches> {
  const forks = await Promise.all(branches.map((branch) => findMergeBase(root, [base, branch])));
  const ahead = branches.filter(({ commit }, at) => commit !== forks[at]);
  const commit = await findMergeBase(root, [base, ...ahead]);
  const diffs = await openDiffs(root, commit, folder);
  const patches: Patches["patches"] = [];
  for (const { name, commit: tip } of ahead) {
    const patch = await diffs.ofCommit(tip);
    if (patch !== "") patches.push({ name, patch });
  }
  const idle = branches.map(({ name }) => name).filter((name) => patches.every((each) => each.name !== name));
  const nothingNew = `${base.name} lacks nothing of ${idle.join(" or ")}.`;
  if (patches.length === 0) throw new NoChange(`There is no change: ${nothingNew}`);
  if (idle.length > 0) onWarning?.(`Left out of the ranking: ${nothingNew}`);
  if (branches.some((branch, at) => ahead.includes(branch) && forks[at] !== commit))
    onWarning?.(
      `The branches left ${base.name} at different commits, so some are credited with its later ones. Rebase them to compare like with like.`,
    );
  return { commit, patches };
}

/** Installed packages, secrets and Assize's own output are no part of a change, even where git does not ignore them. */
function withoutOwnFiles(
  paths: string[],
  root: string,
  { out, markdown, batch }: CheckOptions,
  findEnvironment: FindEnvironment,
): string[] {
  const own = [out, markdown, batch].flatMap((path) => (path && pathWithin(root, path)) || []);
  const isOwn = (path: string): boolean =>
    [...own, "assize-runs"].some((other) => `${path}/`.startsWith(`${other}/`));
  return paths.filter((path) => !isOwn(path) && !SECRETS.test(path) && !findEnvironment(path));
}
