/** Traces a name in the code to the library that it comes from. */
import type { Dialect } from "../../../languages/dialect.js";
import { headerPath } from "../outline/cpp.js";
import { lookUp, type Reference, segmentsOf } from "../outline/outline.js";
import { typeOfVariable } from "./evident-type.js";
import type { Program } from "./finding.js";
import { parseType } from "./match-type.js";
import { CPP_HEADERS, headerName, isKnownHeader, JAVA_PACKAGES, PYTHON_MODULES } from "./standard-names.js";

interface Origin {
  /** "own" is the answer's, and "unknown" a method of a value whose type does not show. */
  kind: "library" | "own" | "unknown" | "free";
  /** Its full names. In C++ one starts with the header. */
  paths: string[][];
  /** Those that star imports make possible. */
  possible: string[][];
}

export type Use = Reference & Origin;

const traced = new WeakMap<Program["outline"], Use[]>();

/** Every reference of the program, with its origin. */
export function usesOf(program: Program): Use[] {
  const { outline } = program;
  const known = traced.get(outline);
  if (known) return known;
  const originOf = tracer(program);
  const uses = outline.references.map((reference) => {
    // Spreading these two is several times slower.
    const { path, role, line, routine } = reference;
    const { kind, paths, possible } = originOf(reference);
    return { path, role, line, routine, kind, paths, possible };
  });
  traced.set(outline, uses);
  return uses;
}

function tracer(program: Program): (reference: Reference) => Origin {
  const { outline, dialect } = program;
  const bindings = new Map(outline.imports.map(({ binding }) => [binding?.name, binding?.path]));
  const stars = outline.imports.filter(({ isStar }) => isStar).map(({ path }) => path);
  const visible = new Set(["java.lang", ...stars.map((path) => path.join("."))]);
  // In Python and Go a method is never called by its bare name.
  const seesMethods = dialect === "java" || dialect === "cpp";
  const functions = outline.routines.filter(({ owner }) => seesMethods || owner === undefined);
  const own = new Set([...functions, ...outline.types, ...outline.packages].map(({ name }) => name));

  const ofName = (path: string[], isValue = false): Origin => {
    const [head = "", ...rest] = path;
    const bound = bindings.get(head);
    if (bound) return from("library", [...bound, ...rest]);
    if (own.has(head)) return from("own", path);
    if (/^(?:|this|self|super)$/.test(head))
      return from(head === "this" || head === "self" ? "own" : "unknown", path);
    if (dialect === "cpp") {
      // A bare `count` or `time` that is not called is a variable, perhaps an inherited one.
      if (isValue && !/^(?:std|cout|cin|cerr|chrono)$/.test(head)) return from("free", path);
      const inside = head === "std" ? rest.filter((name) => name !== "ranges") : path;
      const header = CPP_HEADERS.get(inside[0] ?? "");
      const homes = header ? [[header, ...inside]] : [];
      return head === "std" || homes.length > 0
        ? from("library", ["std", ...inside], ...homes)
        : from("free", path);
    }
    const home = dialect === "java" ? JAVA_PACKAGES.get(head) : undefined;
    if (home && (visible.has(home) || outline.imports.length === 0))
      return from("library", [...segmentsOf(home), ...path]);
    return { kind: "free", paths: [path], possible: stars.map((module) => [...module, ...path]) };
  };

  return ({ path, role, routine }) => {
    const found = role === "type" ? undefined : lookUp(outline, path, routine);
    if (!found) return ofName(path, role === "name");
    if (found.rest.length === 0) return from("own");
    const { variable, rest } = found;
    // What a library's function gives is that library's, as far as its methods go.
    const maker = variable.value?.kind === "call" && !variable.type ? variable.value.path : undefined;
    if (maker && bindings.has(maker[0])) return ofName([...maker, ...rest]);
    const type = typeOfVariable(variable, program)?.replace(/^\*|\*$/, "");
    return type ? ofName([...segmentsOf(parseType(type, dialect).name), ...rest]) : from("unknown", path);
  };
}

function from(kind: Origin["kind"], ...paths: string[][]): Origin {
  return { kind, paths, possible: [] };
}

/** A library's name as a rule gives it, in the terms of imports. */
export function libraryPath(name: string, dialect: Dialect): string[] {
  const bare = name.replace(/^<|>$|\.\*$|^node:/g, "");
  if (dialect === "cpp") return headerPath(bare).map(headerName);
  if (dialect !== "python")
    return segmentsOf(bare).filter((segment) => dialect !== "go" || !/^v\d+$/.test(segment));
  const [head = "", ...rest] = segmentsOf(bare.toLowerCase().replaceAll("-", "_"));
  return [PYTHON_MODULES.get(head) ?? head.replace(/^python_/, ""), ...rest];
}

/** The word without which code cannot use this library, if there is one. Standard names need no import. */
export function telltaleOf(library: string[], dialect: Dialect): string | undefined {
  const [head = ""] = library;
  const word = library.at(-1);
  if (dialect === "cpp" && (isKnownHeader(head) || library.join() === "std")) return undefined;
  return dialect === "java" && head === "java" && /^[a-z]/.test(word ?? "") ? undefined : word;
}

/** Where the library's name stands in a full name, or -1. Case does not count: Flask is `flask`. */
export function positionOf(library: string[], path: string[], dialect: Dialect): number {
  const spelled = (name = ""): string => (dialect === "cpp" ? headerName(name) : name).toLowerCase();
  const isAt = (start: number): boolean =>
    library.every((name, at) => spelled(name) === spelled(path[start + at]));
  if (library.length === 0 || isAt(0)) return library.length === 0 ? -1 : 0;
  // Elsewhere, people name a library by a later part: Gson, `template`, `mysql.h`.
  if (dialect === "python" || dialect === "javascript") return -1;
  return path.findIndex((_, start) => isAt(start));
}
