/** The built package's types, as the manual and the examples use them. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { file, ROOT, scratch } from "../support/files.js";
import { blocksOf, pagesIn, readPage } from "../support/manual.js";

/** JavaScript that states no types in comments must also pass when it is pasted into TypeScript. */
function extensionsFor({ language, text }) {
  if (/^(ts|typescript)$/.test(language)) return ["mts"];
  if (!/^(m?js|javascript)$/.test(language)) return [];
  return text.includes("@type") ? ["mjs"] : ["mjs", "mts"];
}

test("the manual's code and the examples pass strict checks, with a bundler's resolution", () => {
  const project = scratch();
  cpSync(join(ROOT, "test/fixtures/typed-project"), project, { recursive: true });
  for (const folder of ["node_modules", "manual"]) mkdirSync(join(project, folder));
  symlinkSync(ROOT, join(project, "node_modules/assize"));
  for (const name of ["vitest", "@types"])
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name));

  const ofPages = [".", "docs", "docs/guides", "examples"]
    .flatMap(pagesIn)
    .flatMap((page) => blocksOf(page).map((block, at) => ({ ...block, name: `${page} block ${at + 1}` })));
  const examples = readdirSync(join(ROOT, "examples"))
    .filter((name) => name.endsWith(".js"))
    .map((name) => ({ name, language: "js", text: readPage(join("examples", name)) }));
  // TypeScript leaves out a JavaScript file that has a TypeScript one's name.
  const written = [...ofPages, ...examples].flatMap((block) =>
    extensionsFor(block).map((extension) =>
      file(`manual/${block.name.replaceAll("/", "-")} as ${extension}.${extension}`, block.text, project),
    ),
  );
  expect(written.length).toBeGreaterThan(12);

  const tsc = join(ROOT, "node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, ["--project", "tsconfig.bundler.json"], {
    cwd: project,
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
});

test.each(["index", "testing/matchers", "testing/fake-judge"])(
  "%s exports every type that it names",
  (entry) => {
    const text = readPage(`dist/${entry}.d.ts`);
    const declared = text.match(/(?<=^(interface|type) )(?!public_d_)[\w$]+/gm);
    const exported = text.match(/^export .*/gm).flatMap((line) => line.match(/[\w$]+/g));
    expect(declared.filter((name) => !exported.includes(name))).toEqual([]);
  },
);
