/** The other files of a program: more of its main package, and packages in other folders. */
import { posix } from "node:path";
import { type Build, textFilesOf } from "../../parts/runner.js";
import { type SourceFile, sourceFile } from "./source-file.js";

export interface OwnPackage {
  /** As the program imports it. */
  path: string;
  /** Their texts, by the names under which they are compiled. */
  files: Record<string, string>;
  imports: string[];
}

const SOURCE = /(?<!_test)\.go$/;
const MODULE = /^module\s+"?(?<path>[^\s"]+)/m;

export function filesBesideMain(build: Build): SourceFile[] {
  return sourcesIn(build, posix.dirname(build.main ?? "")).map(([name, text]) =>
    sourceFile(name, text, false),
  );
}

/** Those that these imports lead to, each after the ones that it imports. */
export function ownPackages(build: Build, imports: string[], standard: string[]): OwnPackage[] {
  const module = MODULE.exec(textFilesOf(build, /^go\.mod$/)[0]?.[1] ?? "")?.groups?.path;
  const seen = new Set(standard);
  const visit = (path: string): OwnPackage[] => {
    if (seen.has(path)) return [];
    seen.add(path);
    const sources = sourcesIn(build, folderFor(path, module));
    if (sources.length === 0) return [];
    const own = sources.flatMap(([name, text]) =>
      sourceFile(name, text, false).imports.map((each) => each.path),
    );
    return [...own.flatMap(visit), { path, files: Object.fromEntries(sources), imports: own }];
  };
  return imports.flatMap(visit);
}

/** Without a go.mod, the first part of a path is taken for the module's name. */
function folderFor(path: string, module: string | undefined): string | undefined {
  if (module === undefined) return path.includes("/") ? path.slice(path.indexOf("/") + 1) : undefined;
  return `${path}/`.startsWith(`${module}/`) ? path.slice(module.length + 1) || "." : undefined;
}

function sourcesIn(build: Build, folder: string | undefined): [name: string, text: string][] {
  return textFilesOf(build, SOURCE)
    .filter(([path]) => posix.dirname(path) === folder)
    .map(([path, text]) => [`files/${path}`, text]);
}
