/** Functions that must be called from a library, and functions or libraries that must not be called. */

import { capitalised } from "../../../base/text.js";
import type { Use } from "../../../languages/parts/checks.js";
import { segmentsOf } from "../../../syntax/outline/outline.js";
import type { Fault } from "../rule.js";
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
import { importOf, isFrom } from "./imports.js";
import { libraryPath, positionOf, telltaleOf, usesOf } from "./origins.js";
import { relationOf } from "./type-names.js";

function shown({ path }: Use, { libraries: { standardNamespace } }: Program): string {
  return path
    .filter(Boolean)
    .join(standardNamespace && path[0] === standardNamespace.name ? standardNamespace.separator : ".");
}

function checkNotCalled(name: string, program: Program): Finding {
  const { libraries } = program;
  const { standardNamespace: standard, builtIns } = libraries;
  const library = name === standard?.nickname ? [standard.name] : libraryPath(name, program);
  const segments = segmentsOf(name);
  const uses = usesOf(program);
  const saying = (found: Use[], words: (what: string) => string): Fault[] =>
    found.map((use) => ({ line: use.line, reason: words(shown(use, program)) }));
  const isBare = segments.length === 1;
  const isFromLibrary = ({ kind, paths, path }: Use): boolean =>
    (kind === "library" || (kind === "free" && path.length > 1)) &&
    // The last name is the function's, which a bare word matches only in its own case.
    paths.some((each) => isFrom(library, isBare && each.length > 1 ? each.slice(0, -1) : each, program));

  const calls = uses.filter(({ role }) => role === "call");
  // A full name such as `Math.PI` or `std::endl` is used without being called, and perhaps without its `std::`.
  const isNamedInFull = (use: Use): boolean =>
    use.path.includes(segments.at(-1) ?? "") &&
    (isFromLibrary(use) ||
      (use.kind === "free" &&
        standard !== undefined &&
        name === [standard.name, ...use.path].join(standard.separator)));
  const mentions = isBare ? [] : uses.filter((use) => use.role !== "call" && isNamedInFull(use));
  const named = calls.filter(
    ({ path, paths }) => isBare && [path, ...paths].some((each) => each.at(-1) === name),
  );
  const direct = named.filter(
    ({ path, paths }) =>
      !builtIns?.names.test(name) || path.length === 1 || paths[0]?.[0] === builtIns.holder,
  );
  const inFull = isBare ? [] : calls.filter(isNamedInFull);
  const called = [...new Set([...calls.filter(isFromLibrary), ...inFull, ...direct])];

  const isPassed = ({ kind, path }: Use): boolean => kind === "free" && isBare && path.at(-1) === name;
  const doubts = [
    ...named,
    ...uses.filter((use) => isFromLibrary(use) || isPassed(use)),
    ...calls.filter(
      ({ possible, path }) =>
        !builtIns?.names.test(path[0] ?? "") &&
        possible.some((each) => positionOf(library, each, program) === 0),
    ),
  ];
  const offences = [
    ...saying(called, (what) => `The code calls ${what}.`),
    ...saying(mentions, () => `The code uses ${name}.`),
  ];
  return weighed(
    offences,
    saying(doubts, (what) => `${what} may count as a use of ${name}.`),
    checkUntraced(name, library, program),
  );
}

function checkUntraced(name: string, library: string[], program: Program): Finding {
  const { outline, libraries } = program;
  const own = outline.routinesNamed.get(name)?.[0];
  if (own) return open(`${name} is defined, though never called.`, own.line);
  const header =
    libraries.importsHideNames && !libraries.isStandard?.(library[0] ?? "") && importOf(library, program);
  if (header) return open(`The tree does not show which calls are to ${name}.`, header.line);
  return absent(true, `Nothing calls ${name}.`, telltaleOf(library, program));
}

export function checkBannedFunctions({ names }: RuleOf<"banned-functions">, program: Program): Finding {
  if (names.length === 0) return { passed: true, reason: "The rule names no function.", isWitnessed: true };
  return allOf(
    names.map((name) => checkNotCalled(name, program)),
    "None of them is called.",
  );
}

export function checkLibraryFunction(rule: RuleOf<"library-function">, program: Program): Finding {
  const { outline, libraries, types } = program;
  const name = segmentsOf(rule.name).at(-1) ?? "";
  const library = libraryPath(rule.library, program);
  const hasName = ({ path, paths }: Use, wanted: string): boolean =>
    [path, ...paths].some((each) => each.includes(wanted));
  const uses = usesOf(program).filter(
    (use) => hasName(use, name) && (use.kind !== "own" || use.role === "call"),
  );
  const isImported = importOf(library, program) !== undefined;

  const isTraced = ({ kind, paths, possible }: Use): boolean => {
    const candidates = [...paths, ...(possible.length === 1 || isImported ? possible : [])];
    if (kind === "unknown") return false;
    // A method of an ArrayList is one of List.
    const isOfSubtype = (path: string[]): boolean =>
      types.declaresGenerally === true &&
      /^[A-Z]/.test(library.at(-1) ?? "") &&
      relationOf(library.at(-1) ?? "", path.at(-2) ?? "", program) === "same";
    return candidates.some((path) => isFrom(library, path.slice(0, -1), program) || isOfSubtype(path));
  };
  const traced = uses.find(isTraced);
  if (traced) return witnessed(true, `${shown(traced, program)} comes from ${rule.library}.`, traced.line);

  const isOwn = outline.routinesNamed.has(name);
  const mayBeFrom = (use: Use): boolean | undefined => {
    if (use.kind === "own") return !isOwn;
    if (use.kind === "unknown") return !isOwn && (isImported || libraries.fullNamesNeedNoImport);
    return libraries.mayBeUntraced?.(use);
  };
  const doubt = uses.find(mayBeFrom);
  if (doubt)
    return open(
      `The tree does not show whether ${shown(doubt, program)} comes from ${rule.library}.`,
      doubt.line,
    );
  if (uses[0])
    return concluded(false, `${shown(uses[0], program)} does not come from ${rule.library}.`, uses[0].line);
  const withCapital = outline.words.get(capitalised(name))?.[0];
  return withCapital && isImported && !outline.words.has(name)
    ? open(`The code has ${name} only with a capital.`, withCapital)
    : absent(false, `Nothing calls ${name}.`, name);
}
