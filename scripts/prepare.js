// Builds the package when npm installs it from a git URL or a folder.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { changedAt } from "./changed-at.js";

/** The last file that a build writes. */
const BUILT_LAST = "dist/schemas/rubric.json";

function isBuilt() {
  const sources = readdirSync("src", { recursive: true }).map((path) => join("src", path));
  return ["src", ...sources].every((path) => changedAt(path) <= changedAt(BUILT_LAST));
}

// npm also runs this after `npm ci` in a clone, where nothing is being installed from it.
const isSourceOfInstall = process.env.npm_package_resolved !== undefined;

if (isSourceOfInstall && !isBuilt()) {
  await import("./install.js");
  await import("./build.js");
}
