/** Traces a name in the code to the library that it comes from. */
import type { Origin, Use } from "../../../languages/parts/checks.js";
import { lookUp } from "../../../syntax/outline/look-up.js";
import { type Reference, segmentsOf } from "../../../syntax/outline/outline.js";
import { typeOfVariable } from "./evident-type.js";
import type { Program } from "./finding.js";

const traced = new WeakMap<Program["outline"], Use[]>();

/** Every reference of the program, with its origin. */
export function usesOf(program: Program): Use[] {
  const { outline } = program;
  const known = traced.get(outline);
  if (known) return known;
  const originOf = tracer(program);
  const uses = outline.references.map((reference) => {
    // Spreading these two is several times slower.
    const { path, role, line, site } = reference;
    const { kind, paths, possible } = originOf(reference);
    return { path, role, line, site, kind, paths, possible };
  });
  traced.set(outline, uses);
  return uses;
}

function tracer(program: Program): (reference: Reference) => Origin {
  const { outline, libraries, types } = program;
  const bindings = new Map(outline.imports.map(({ binding }) => [binding?.name, binding?.path]));
  const stars = outline.imports.filter(({ isStar }) => isStar).map(({ path }) => path);
  const traceStandard = libraries.traceStandard?.(outline.imports);
  const functions = outline.routines.filter(({ owner }) => libraries.callsMethodsBare || owner === undefined);
  const own = new Set([...functions, ...outline.types, ...outline.packages].map(({ name }) => name));

  const ofName = (path: string[], role: Reference["role"] = "call"): Origin => {
    const [head = "", ...rest] = path;
    const bound = bindings.get(head);
    if (bound) return from("library", [...bound, ...rest]);
    if (own.has(head)) return from("own", path);
    if (rest.length > 0 && libraries.globalObjects?.test(head)) return ofName(rest, role);
    if (/^(?:|this|self|super)$/.test(head))
      return from(head === "this" || head === "self" ? "own" : "unknown", path);
    const homes = traceStandard?.(path, role);
    if (homes) return from("library", ...homes);
    return { kind: "free", paths: [path], possible: stars.map((module) => [...module, ...path]) };
  };

  return ({ path, role, site }) => {
    const found = role === "type" ? undefined : lookUp(outline, path, site);
    if (!found) return ofName(path, role);
    if (found.rest.length === 0) return from("own");
    const { variable, rest } = found;
    // What a library's function gives is that library's, as far as its methods go.
    const maker = variable.value?.kind === "call" && !variable.type ? variable.value.path : undefined;
    if (maker && bindings.has(maker[0])) return ofName([...maker, ...rest]);
    const type = typeOfVariable(variable, program)?.replace(/^\*|\*$/, "");
    return type ? ofName([...segmentsOf(types.read(type).name), ...rest]) : from("unknown", path);
  };
}

function from(kind: Origin["kind"], ...paths: string[][]): Origin {
  return { kind, paths, possible: [] };
}

/** A library's name as a rule gives it, in the terms of imports. */
export function libraryPath(name: string, { libraries }: Program): string[] {
  return libraries.readName(name.replace(/^<|>$|\.\*$/g, ""));
}

/** The word without which code cannot use this library, if there is one. */
export function telltaleOf(library: string[], { libraries }: Program): string | undefined {
  return libraries.isImplicit?.(library) ? undefined : library.at(-1);
}

/** Where the library's name stands in a full name, or -1. Case does not count: Flask is `flask`. */
export function positionOf(library: string[], path: string[], { libraries }: Program): number {
  const spelled = (name = ""): string => (libraries.respell?.(name) ?? name).toLowerCase();
  const isAt = (start: number): boolean =>
    library.every((name, at) => spelled(name) === spelled(path[start + at]));
  if (library.length === 0 || isAt(0)) return library.length === 0 ? -1 : 0;
  return libraries.isNamedByAnyPart ? path.findIndex((_, start) => isAt(start)) : -1;
}
