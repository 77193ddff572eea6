// Runs `npm ci` unless node_modules already matches the lock file, so `npm start` and `npm test` work on a fresh clone.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm ci --include=dev", { stdio: ["ignore", 2, 2] });
}
