// Bundles build/ into dist/. Each lazy import becomes a part, which `src/base/load-part.ts` loads and caches compiled.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parse, tokTypes } from "acorn";
import { build } from "rolldown";
import { hashOfCode } from "../build/execution/sandbox/tools.js";

const COMMAND = "cli/main";
const ENTRY_POINTS = [COMMAND, "index", "testing/matchers", "testing/fake-judge"];
/** Those with files of their own, and those that face a network, which a user may need to update. */
const NOT_BUNDLED = /^(libsql|typescript|highs|web-tree-sitter|bullmq|ioredis|undici|hono|@hono\/.*?)(\/|$)/;

/** A cached script cannot use `import()`, so the loader gives it a function that does. */
const importThroughLoader = {
  name: "import-through-loader",
  renderChunk(code) {
    if (!code.includes("import(")) return null;
    const tokens = [];
    parse(code, { ecmaVersion: "latest", onToken: tokens });
    return tokens
      .filter(({ type }, at) => type === tokTypes._import && tokens[at + 1].type === tokTypes.parenL)
      .reduceRight((text, { end }) => `${text.slice(0, end)}Module${text.slice(end)}`, code);
  },
};

export async function bundle() {
  const define = { HASH_OF_SOURCE: JSON.stringify(hashOfCode(["build", "package-lock.json"])) };
  const common = { platform: "node", transform: { define }, checks: { ineffectiveDynamicImport: false } };
  const { output } = await build({
    ...common,
    input: Object.fromEntries(ENTRY_POINTS.map((name) => [partOf(name), `build/${name}.js`])),
    external: NOT_BUNDLED,
    plugins: [importThroughLoader],
    output: {
      dir: "dist/parts",
      format: "cjs",
      strict: true,
      comments: false,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
    },
  });
  await build({
    ...common,
    input: "build/base/load-part.js",
    output: { file: "dist/parts/load.cjs", format: "cjs", strict: true },
  });
  for (const name of ENTRY_POINTS)
    writeEntryPoint(name, output.find(({ fileName }) => fileName === `${partOf(name)}.cjs`).exports);
  writeLicences(output.flatMap(({ moduleIds = [] }) => moduleIds));
}

const partOf = (name) => name.replace("/", "-");

function writeEntryPoint(name, exported) {
  const loader = relative(dirname(name), "parts/load.cjs").replace(/^(?!\.)/, "./");
  const load = `loadPart("./${partOf(name)}.cjs")`;
  mkdirSync(dirname(`dist/${name}`), { recursive: true });
  if (name === COMMAND) {
    // As CommonJS, it starts without Node's loader of modules.
    writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
    writeFileSync(`dist/${name}.js`, `#!/usr/bin/env node\nrequire("${loader}").${load};\n`, { mode: 0o755 });
  } else {
    const names = exported.join(", ");
    writeFileSync(
      `dist/${name}.js`,
      `import loader from "${loader}";\nexport const { ${names} } = loader.${load};\n`,
    );
  }
}

function writeLicences(modules) {
  const folders = new Set(modules.flatMap((id) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  writeFileSync("dist/LICENSES.txt", notices.join(`\n\n${"-".repeat(80)}\n\n`));
}
