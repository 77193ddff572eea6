// tsc declares every module, and those files import the types of zod, Hono and Preact. Users get only what the entry points reach.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";

const ENTRY_POINTS = ["index", "testing/matchers", "testing/fake-judge"];
/** Rollup's aliases for the members of a namespace, such as `public_d_Judged`, are left out. */
const DECLARED_TYPE = /(?<=^(?:interface|type) )(?!\w+_d_)[\w$]+/gm;

/** Replaces the declarations in `folder` with bundled ones in dist. */
export async function bundleTypes(folder) {
  const bundle = await rollup({
    input: Object.fromEntries(ENTRY_POINTS.map((name) => [name, join(folder, `${name}.d.ts`)])),
    plugins: [dts(), { name: "export-named-types", generateBundle: (_, files) => exportNamedTypes(files) }],
    external: /^node:/,
  });
  await bundle.write({
    dir: "dist",
    entryFileNames: "[name].d.ts",
    // The other entry points import what they share from it.
    manualChunks: (path) => (path.includes(join(folder, "testing")) ? undefined : "index"),
  });
  rmSync(folder, { recursive: true });
}

/** Users can import every type that a public one names, though src/index.ts lists only the main ones. */
function exportNamedTypes({ "index.d.ts": index }) {
  const listed = new Set(index.code.match(/^export .*/gm).flatMap((line) => line.match(/[\w$]+/g)));
  const others = index.code.match(DECLARED_TYPE).filter((name) => !listed.has(name));
  index.code += `export type { ${others.join(", ")} };\n`;
}
