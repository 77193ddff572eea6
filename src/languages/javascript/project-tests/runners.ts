/** Starts a framework as the package's `test` script starts it, if that does. In a workspace, each package runs its own tests. */

import { posix } from "node:path";
import { groupBy } from "../../../base/group-by.js";
import { quotePaths } from "../../../base/shell.js";
import type { Tree } from "../../../patches/tree.js";
import type { ProjectCommand, TestRunner } from "../../parts/projects.js";
import {
  asPrinted,
  linesOf,
  reporting,
  reportPath,
  reportsIn,
  withoutRoot,
  worstOfEach,
} from "../../shared/projects/reports.js";
import { unquoted, withFlags } from "../../shared/projects/shell.js";
import { FRAMEWORKS, type Framework } from "./frameworks.js";
import { findStart, manifestOf, scriptsOf, spelledOut } from "./scripts.js";
import { holdsTests } from "./test-files.js";

export const SETTINGS = 'export CI=true NO_COLOR=1 PATH="$PWD/node_modules/.bin:$PATH"; ';
const TAKES_PATH =
  /^(?:-[rc]|--(?:require|config|import|loader|experimental-loader|file|ignore|exclude|dir|root|rootDir|project|env-file))$/;
/** Flags with which a run never ends, or reports in another way. */
const UNWANTED = /^(?:watch|-w|--watch\w*|--ui|--bail|--coverage)$/;
const MEMBER = /^(?!.*(?:node_modules|fixtures?|examples?|templates?)\/)(?:[^/]+\/){1,3}package\.json$/;

/** The words with which the `test` script starts it. */
function ownCommand(tree: Tree, { startsIt }: Framework): string[] | undefined {
  const commands = spelledOut("npm test", scriptsOf(manifestOf(tree)));
  const plain = commands.map((words) => words.filter((word) => !word.startsWith("--test-reporter")));
  return plain.find((words) => startsIt.test(words.join(" ")))?.filter((word) => !UNWANTED.test(word));
}

/** Leaves out the arguments that say which tests to run. */
function withoutChoice(tree: Tree, words: string[]): string[] {
  return words.filter((word, at) => {
    if (at === 0 || word.startsWith("-") || word.includes("=") || TAKES_PATH.test(words[at - 1] ?? ""))
      return true;
    const path = unquoted(word).replace(/^\.\/|\/$/g, "");
    return !(
      /[*{]/.test(path) ||
      holdsTests(path) ||
      tree.paths().some((each) => each.startsWith(`${path}/`))
    );
  });
}

function treeAt(tree: Tree, folder: string): Tree {
  const paths = tree.paths().flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []));
  return { paths: () => paths, entry: (path) => tree.entry(folder + path) };
}

/** The folders in which it is started, the deepest first. The root is "". A script says more than a dependency. */
function foldersOf(tree: Tree, framework: Framework): string[] {
  const startsAny = (at: Tree): boolean => FRAMEWORKS.some((each) => ownCommand(at, each));
  if (startsAny(tree)) return ownCommand(tree, framework) ? [""] : [];
  const members = tree
    .paths()
    .filter((path) => MEMBER.test(path))
    .map((path) => `${posix.dirname(path)}/`)
    .filter((folder) => startsAny(treeAt(tree, folder)));
  if (members.length === 0) return framework.isImpliedBy(tree) ? [""] : [];
  return members
    .filter((folder) => ownCommand(treeAt(tree, folder), framework))
    .sort((a, b) => b.length - a.length);
}

/** `report` is a shell word for the file to report to. */
function lineFor(tree: Tree, framework: Framework, files: string[], report: string | undefined): string {
  const { flags, before, choosing } = framework;
  const words = ownCommand(tree, framework) ?? framework.plainCommand(tree).split(" ");
  const parts = [
    ...(files.length > 0 ? withoutChoice(tree, words) : words),
    report && flags?.(report),
    ...(files.length > 0 ? [choosing, quotePaths(files)] : []),
  ];
  return SETTINGS + ((report && before?.(report)) ?? "") + parts.filter(Boolean).join(" ");
}

function runnerOf(framework: Framework): TestRunner {
  const { name, startsIt, flags, before, isTooOld } = framework;
  const stem = name.replace(":", "-");
  const reportAt = (nth: number): string => `${stem}-${nth}.json`;
  const reported = (line: string, runs: number): ProjectCommand => ({
    ...reporting(line, ...Array.from({ length: runs }, (_, nth) => reportAt(nth))),
    files: framework.files?.(),
  });
  return {
    name,
    isUsedBy: (tree) => foldersOf(tree, framework).length > 0,
    command(tree, files) {
      const folders = foldersOf(tree, framework);
      const byFolder = groupBy(files, (file) => folders.find((folder) => file.startsWith(folder)) ?? "");
      const isPrinted = isTooOld?.(tree);
      const runs = (files.length > 0 ? [...byFolder.keys()] : folders).map((folder, nth) => {
        const own = (byFolder.get(folder) ?? []).map((file) => file.slice(folder.length));
        const line = lineFor(
          treeAt(tree, folder),
          framework,
          own,
          isPrinted ? undefined : reportPath(reportAt(nth)),
        );
        return `(cd ${quotePaths([`./${folder}`])}; ${line}) || status=$?; `;
      });
      const line = `${SETTINGS}status=0; ${runs.join("")}exit $status`;
      return isPrinted ? { line } : reported(line, runs.length);
    },
    adapt(tree, line) {
      const start = findStart(tree, line, startsIt);
      if (!start || isTooOld?.(tree)) return undefined;
      const report = reportPath(reportAt(0));
      const flagged = flags ? withFlags(line, start.command, start.before + flags(report)) : line;
      return reported((before?.(report) ?? "") + flagged, 1);
    },
    read(output) {
      const reports = reportsIn(output, `${stem}-`);
      if (reports.length === 0) return asPrinted(framework.readPrinted(linesOf(output.text)));
      return worstOfEach(reports.flatMap((text) => framework.readReport(withoutRoot(text, output))));
    },
  };
}

export const runners: TestRunner[] = FRAMEWORKS.map(runnerOf);
