import { escapeRegExp } from "../../base/text.js";
import type { ReplyFile } from "../parts/replies.js";
import { findDeclarations, findPackage, listNames, withBodies, withSuffix } from "../shared/merge-files.js";
import { syntax } from "./syntax.js";

const BEFORE_MEMBER = /(?:\.|\nfunc \([^()]*\) )$/;

export function mergeFiles(files: ReplyFile[]): ReplyFile[] | undefined {
  const isIn = (name: string, file: ReplyFile): boolean => findPackage(file) === name;
  const libraries = [...new Set(files.flatMap((file) => findPackage(file) ?? []))].filter((name) =>
    files.some((file) => !isIn(name, file) && importOf(name).test(file.body)),
  );
  const declared = (isWanted: (file: ReplyFile) => boolean): string[] =>
    listNames(files.filter(isWanted).flatMap(({ body }) => findDeclarations(body, syntax)));
  const clashes = libraries.map((library) => {
    const others = declared((file) => !isIn(library, file));
    return {
      library,
      names: declared((file) => isIn(library, file)).filter((each) => others.includes(each)),
    };
  });
  const merge = (file: ReplyFile): string =>
    clashes.reduce((code, { library, names }) => {
      if (isIn(library, file))
        return withSuffix(code, syntax, { names, suffix: library, member: BEFORE_MEMBER });
      const [line, alias = library] = importOf(library).exec(code) ?? [];
      if (!line) return code;
      return code
        .replace(line, "")
        .replace(new RegExp(`(?<![\\w.])${alias}\\.([A-Z]\\w*)`, "g"), (_, name) =>
          names.includes(name) ? `${name}_${library}` : name,
        );
    }, file.body);
  return withBodies(files, files.map(merge));
}

/** Finds the line that imports this package, and captures its alias. */
function importOf(name: string): RegExp {
  return new RegExp(`^(?:import |\\s)[ \\t]*(?:(?!import )(\\w+) )?"[\\w./-]+/${escapeRegExp(name)}"$`, "m");
}
