// Made-up git repositories, as inputs for patches and `check`. Each change mends `average([])`, and no two are the same.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "../support.js";

export const TESTS_EACH = 10;
const PROBLEM = "`average([])` should return 0.";
const each = (n, write) => Array.from({ length: n }, (_, at) => write(at)).join("");

function pytest() {
  const folder = join(scratch, "pytest");
  if (existsSync(folder)) return folder;
  execFileSync("python3", ["-m", "venv", folder]);
  execFileSync(join(folder, "bin/pip"), ["install", "--quiet", "--disable-pip-version-check", "pytest"]);
  return folder;
}

const PROJECTS = {
  python: {
    files: {
      ".gitignore": "__pycache__\n.venv\n",
      "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\n',
      "shop/__init__.py": "",
    },
    source: (at, guard = "") => [
      `shop/part${at}.py`,
      `def average(prices):\n${guard}    return sum(prices) / len(prices)\n`,
    ],
    guard: (round) => `    if not prices:\n        return 0 * ${round}\n`,
    tests: (at, more = "") => [
      `tests/test_part${at}.py`,
      `from shop.part${at} import average\n${each(TESTS_EACH, (n) => `\n\ndef test_${n}():\n    assert average([${n}, ${n}]) == ${n}\n`)}${more}`,
    ],
    newTest: "\n\ndef test_empty():\n    assert average([]) == 0\n",
    install: (folder) => symlinkSync(pytest(), join(folder, ".venv")),
    related: [".venv/bin/python", "-m", "pytest", "tests/test_part0.py"],
  },
  typescript: {
    files: {
      ".gitignore": "node_modules\n",
      "package.json":
        '{ "type": "module", "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "*" } }\n',
    },
    source: (at, guard = "") => [
      `src/part${at}.ts`,
      `export function average(prices: number[]): number {\n${guard}  return prices.reduce((a, b) => a + b, 0) / prices.length;\n}\n`,
    ],
    guard: (round) => `  if (prices.length === 0) return 0 * ${round};\n`,
    tests: (at, more = "") => [
      `test/part${at}.test.ts`,
      `import { expect, test } from "vitest";\nimport { average } from "../src/part${at}.js";\n${each(TESTS_EACH, (n) => `\ntest("of ${n}", () => {\n  expect(average([${n}, ${n}])).toBe(${n});\n});\n`)}${more}`,
    ],
    newTest: '\ntest("of none", () => {\n  expect(average([])).toBe(0);\n});\n',
    install: (folder) =>
      symlinkSync(
        fileURLToPath(new URL("../../node_modules", import.meta.url)),
        join(folder, "node_modules"),
      ),
    related: ["node_modules/.bin/vitest", "run", "test/part0.test.ts"],
  },
};

function write(folder, [path, text]) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

function makeRepository({ files, source, tests, install, related }, modules, folder) {
  for (const file of Object.entries(files)) write(folder, file);
  for (let at = 0; at < modules; at++) for (const file of [source(at), tests(at)]) write(folder, file);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
      cwd: folder,
      encoding: "utf8",
    });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "Start");
  install(folder);
  return { folder, related, git };
}

/** A repository of `size` modules, with one change and its new test in the working tree. */
export const changedTree =
  (name) =>
  ({ size, from, seed, folder }) => {
    const project = PROJECTS[name];
    const repository = makeRepository(project, size, join(folder, "shop"));
    write(repository.folder, project.tests(0, project.newTest));
    write(repository.folder, project.source(0, project.guard(1000 * seed + from)));
    return { repository, changes: 1, words: [], options: { cwd: repository.folder, problem: PROBLEM } };
  };

/** `size` patches for one task with hidden tests. A feature's inputs share the repository, as a server needs. */
export function patches(name) {
  const project = PROJECTS[name];
  let repository;
  const diffOf = (file) => {
    write(repository.folder, file);
    const diff = repository.git("diff");
    repository.git("checkout", "--quiet", ".");
    return diff;
  };
  return ({ size, from, seed, folder }) => {
    repository ??= makeRepository(project, 8, join(folder, "shop"));
    const part = from % 8;
    const task = {
      task_id: `shop/${from}`,
      problem: PROBLEM,
      test_patch: diffOf(project.tests(part, project.newTest)),
    };
    const changed = Array.from({ length: size }, (_, at) =>
      diffOf(project.source(part, project.guard(1000 * seed + from + at))),
    );
    const rows = changed.map((patch) => ({ ...task, checkout: "shop", patch }));
    return { repository, changes: size, rows, shared: { checkout: `shop=${repository.folder}` } };
  };
}
