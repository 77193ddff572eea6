// tsc declares every module, and those files import the types of zod, Hono and Preact. Users get only what the entry points reach.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const ENTRY_POINTS = ["index", "testing/matchers", "testing/fake-judge"];

/** Replaces the declarations in `folder` with bundled ones in dist. */
export async function bundleTypes(folder) {
  const bundle = await rollup({
    input: Object.fromEntries(ENTRY_POINTS.map((name) => [name, join(folder, `${name}.d.ts`)])),
    plugins: [dts()],
    external: /^node:/,
  });
  await bundle.write({ dir: "dist", entryFileNames: "[name].d.ts", chunkFileNames: "types-[hash].d.ts" });
  rmSync(folder, { recursive: true });
}
