// Runs `npm ci` unless node_modules already matches the lock file, so `npm start` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { changedAt } from "./changed-at.js";

// The npm that runs this script passes its own flags on, as after `npm install --global` or `npm pack --dry-run`.
const IN_THIS_FOLDER = "--prefix=. --global=false --location=project --dry-run=false --json=false";

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync(`npm ci --include=dev --ignore-scripts ${IN_THIS_FOLDER}`, { stdio: ["ignore", 2, 2] });
}
