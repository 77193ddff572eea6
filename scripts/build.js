// Compiles src/ module by module into build/, which tests and benchmarks reach into, and bundles that into dist/, which is published.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { bundleTypes } from "./bundle-types.js";
import { spellOutOptions } from "./spell-out-options.js";

const DECLARATIONS = "dist/declarations";

// tsc leaves the output of deleted sources behind, and it would be published.
for (const folder of ["build", "dist"]) rmSync(folder, { recursive: true, force: true });
// `npm run typecheck` checks the types, which would double the time of each build.
const tsc = ["node_modules/typescript/bin/tsc", "--noCheck", "--declarationDir", DECLARATIONS];
const { status } = spawnSync(process.execPath, tsc, { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);
await (await import("./bundle.js")).bundle();
await spellOutOptions(DECLARATIONS);
await bundleTypes(DECLARATIONS);

const { SCHEMAS } = await import("../build/commands/schema/schema.js");
mkdirSync("dist/schemas");
for (const [kind, schema] of Object.entries(SCHEMAS))
  writeFileSync(`dist/schemas/${kind}.json`, `${JSON.stringify(schema(), null, 2)}\n`);
