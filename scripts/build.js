import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { bundleTypes } from "./bundle-types.js";

const DECLARATIONS = "dist/declarations";

// tsc leaves the output of deleted sources behind, and it would be published.
rmSync("dist", { recursive: true, force: true });
// `npm run typecheck` checks the types, which would double the time of each build.
const tsc = ["node_modules/typescript/bin/tsc", "--noCheck", "--declarationDir", DECLARATIONS];
const { status } = spawnSync(process.execPath, tsc, { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);
chmodSync("dist/cli/main.js", 0o755);
await bundleTypes(DECLARATIONS);

const { schemaText } = await import("../dist/cli/schema.js");
mkdirSync("dist/schemas");
for (const kind of ["config", "rubric"]) writeFileSync(`dist/schemas/${kind}.json`, `${schemaText(kind)}\n`);
