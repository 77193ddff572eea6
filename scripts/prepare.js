// Builds the package when npm installs it from a git URL or a folder.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { changedAt } from "./changed-at.js";

/** The last file that a build writes. */
const BUILT_LAST = "dist/schemas/rubric.json";

async function buildIfStale() {
  const sources = readdirSync("src", { recursive: true }).map((path) => join("src", path));
  if (["src", ...sources].every((path) => changedAt(path) <= changedAt(BUILT_LAST))) return;
  await import("./install.js");
  await import("./build.js");
}

/** For `npm install --global GIT_URL`, npm links the global package to its temporary clone, and then deletes the clone. */
function linkToTemporaryClone() {
  const isTemporaryClone = process.env._PACOTE_NO_PREPARE_ !== undefined;
  if (!isTemporaryClone) return undefined;
  const link = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "assize");
  return existsSync(link) && realpathSync(link) === realpathSync(".") ? link : undefined;
}

async function prepare() {
  const link = linkToTemporaryClone();
  if (!link) return buildIfStale();
  // npm is still unpacking dependencies through the link, and they must stay out of the clone.
  unlinkSync(link);
  mkdirSync(link, { recursive: true });
  await buildIfStale();
  execSync("npm install --global --install-links --ignore-scripts .", { stdio: "inherit" });
}

// npm also runs this script after `npm ci` in a clone, and then names no package that it is fetching.
if (process.env.npm_package_resolved !== undefined) await prepare();
