/** Libraries that must be imported, or must not be used. */
import type { Use } from "../../../languages/parts/checks.js";
import type { Import } from "../../../syntax/outline/outline.js";
import {
  absent,
  allOf,
  concluded,
  type Finding,
  open,
  type Program,
  type RuleOf,
  weighed,
  witnessed,
} from "./finding.js";
import { libraryPath, positionOf, telltaleOf, usesOf } from "./origins.js";

export function isFrom(library: string[], path: string[], program: Program): boolean {
  const position = positionOf(library, path, program);
  return position === 0 || (position > 0 && !program.libraries.isStandard?.(library[0] ?? ""));
}

export function importOf(library: string[], program: Program): Import | undefined {
  return program.outline.imports.find(({ path }) => isFrom(library, path, program));
}

/** A use under the library's full name, as through `java.util.*`, `<bits/stdc++.h>` or no import at all. */
function qualifiedUses(library: string[], program: Program): Use[] {
  return usesOf(program).filter(({ kind, paths, possible, path }) => {
    const isNamedInFull = kind === "free" && program.libraries.fullNamesNeedNoImport && path.length > 1;
    const candidates = kind === "library" || isNamedInFull ? paths : [];
    // Only the star import's own module is sure to be the library's.
    const starred = possible.filter((each) => each.length - path.length === library.length - 1);
    return [...candidates, ...starred].some((each) => positionOf(library, each, program) === 0);
  });
}

function checkImported(name: string, program: Program): Finding {
  const { outline, libraries } = program;
  const library = libraryPath(name, program).filter(
    (segment, at) => at > 0 || segment !== libraries.standardNamespace?.name,
  );
  const imported = ({ line }: { line: number }): Finding => witnessed(true, `${name} is imported.`, line);
  const matches = outline.imports.filter(({ path }) => isFrom(library, path, program));
  const exact = matches.find(
    ({ path }) => libraries.nesting !== "separate" || library.length > 1 || path.at(-1) === library[0],
  );
  if (exact) return imported(exact);
  if (matches[0]) return open(`Only a package below ${name} is imported.`, matches[0].line);

  const parent = outline.imports.find(
    ({ path }) => path.length < library.length && positionOf(path, library, program) === 0,
  );
  const isOneOfStar =
    parent?.isStar && parent.path.length === library.length - 1 && /^[A-Z]/.test(library.at(-1) ?? "");
  if (parent && (isOneOfStar || (libraries.nesting === "reachable" && qualifiedUses(library, program)[0])))
    return imported(parent);
  const doubt = libraries.doubtImported?.(name, outline.imports);
  if (doubt) return open(doubt.reason, doubt.line);
  return absent(false, `${name} is not imported.`, telltaleOf(library, program));
}

function checkUnused(name: string, program: Program): Finding {
  const library = libraryPath(name, program);
  const { imports } = program.outline;
  const uses = [
    ...imports.filter(({ path }) => isFrom(library, path, program)),
    ...qualifiedUses(library, program),
  ];
  const doubt = program.libraries.doubtUsed?.(name, imports);
  return weighed(
    uses.map(({ line }) => ({ line, reason: `The code uses ${name}.` })),
    [],
    doubt
      ? open(doubt.reason, doubt.line)
      : absent(true, `The code does not use ${name}.`, telltaleOf(library, program)),
  );
}

function checkNoImports({ outline, libraries }: Program): Finding {
  const [first] = outline.imports;
  if (first && libraries.importDoubt) return open(libraries.importDoubt, first.line);
  const offences = outline.imports.map(({ path, line }) => ({
    line,
    reason: `The code imports ${path.join(".")}.`,
  }));
  return weighed(offences, [], concluded(true, "The code imports nothing."));
}

export function checkImports({ libraries, wanted }: RuleOf<"imports">, program: Program): Finding {
  if (libraries.length === 0) return checkNoImports(program);
  return wanted
    ? allOf(
        libraries.map((name) => checkImported(name, program)),
        "All of them are imported.",
      )
    : allOf(
        libraries.map((name) => checkUnused(name, program)),
        "The code uses none of them.",
      );
}
