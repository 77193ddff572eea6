/** unittest, and the two ways in which Django runs it. */

import { posix } from "node:path";
import { quotePaths } from "../../../base/shell.js";
import { type Tree, textAt } from "../../../patches/tree.js";
import type { TestRunner } from "../../parts/projects.js";
import { withFlagsFor } from "../../shared/projects/shell.js";
import { isConfigured } from "./pytest.js";
import { settings } from "./settings.js";
import { holdsTests } from "./test-files.js";
import { readUnittest } from "./unittest-output.js";

const read: TestRunner["read"] = ({ text }) => readUnittest(text);

function adding(flags: string, startsIt: RegExp): TestRunner["adapt"] {
  return (_, own) => {
    const line = withFlagsFor(own, startsIt, flags);
    return line === undefined ? undefined : { line };
  };
}

/** The dotted names of the files that are in the folder. */
function labels(files: string[], folder: string): string {
  const inside = files.map((file) => (file.startsWith(folder) ? file.slice(folder.length) : file));
  return quotePaths(inside.map((file) => file.replace(/\.py$/, "").replaceAll("/", ".")));
}

const isDjango = (tree: Tree): boolean =>
  Boolean(tree.entry("tests/runtests.py") && tree.entry("django/__init__.py"));
const verboseRuntests = adding("--verbosity 2", /(?:^|[ /])runtests\.py(?: |$)/);

/** Django's own repository. */
export const djangoItself: TestRunner = {
  name: "Django's runtests.py",
  isUsedBy: isDjango,
  command: (_, files) => ({
    line: `${settings()}python3 tests/runtests.py --verbosity 2 --settings=test_sqlite --parallel 1 ${labels(files, "tests/")}`,
  }),
  // Another project's script of that name may take other flags.
  adapt: (tree, line) => (isDjango(tree) ? verboseRuntests?.(tree, line) : undefined),
  read,
};

function findManage(tree: Tree): string | undefined {
  const scripts = tree
    .paths()
    .filter((path) => /^(?:(?!examples?\/|tests?\/|docs?\/)[^/]+\/)?manage\.py$/.test(path));
  return scripts.sort((a, b) => a.length - b.length).find((path) => textAt(tree, path)?.includes("django"));
}

/** A project that is built on Django. */
export const djangoProject: TestRunner = {
  name: "manage.py test",
  isUsedBy: (tree) => findManage(tree) !== undefined && !isConfigured(tree),
  command(tree, files) {
    const folder = (findManage(tree) ?? "").replace(/manage\.py$/, "");
    const run = `python3 manage.py test --verbosity 2 --noinput ${labels(files, folder)}`;
    return { line: `${settings()}cd ${quotePaths([`./${folder}`])} && ${run}` };
  },
  adapt: adding("--verbosity 2", /(?:manage\.py|django-admin|-m django) test(?: |$)/),
  read,
};

export const unittest: TestRunner = {
  name: "unittest",
  isUsedBy: (tree) => tree.paths().some(holdsTests),
  command(tree, given) {
    // Its own discovery passes over folders that are no packages.
    const files = given.length > 0 ? given : tree.paths().filter(holdsTests);
    const folders = [...new Set(files.map((file) => posix.dirname(file)))];
    // Tests in such a folder import their helpers by bare names.
    const plain = folders.filter((folder) => folder !== "." && !tree.entry(`${folder}/__init__.py`));
    return { line: `${settings(plain)}python3 -m unittest -v ${quotePaths(files)}` };
  },
  adapt: adding("-v", / -m unittest(?: |$)/),
  read,
};
