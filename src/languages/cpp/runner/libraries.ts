/** C++ libraries: a prefix with include/ and lib/, a folder of headers, or one compiled library. */
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDirectory } from "../../../base/paths.js";

export interface Library {
  headers?: string;
  /** Its archives and shared objects. */
  binaries: string[];
  readable: string[];
}

const HEADER = /\.(h|hh|hpp|hxx)$/;
const BINARY = /\.(a|so|dylib)$/;

function namesIn(folder: string): string[] {
  return isDirectory(folder) ? readdirSync(folder).sort() : [];
}

function hasHeaders(folder: string, depth = 2): boolean {
  const names = namesIn(folder);
  return (
    names.some((name) => HEADER.test(name)) ||
    (depth > 0 && names.some((name) => hasHeaders(join(folder, name), depth - 1)))
  );
}

export function libraryAt(path: string): Library | undefined {
  if (!isDirectory(path)) {
    return existsSync(path) && /\.(a|so(\.\d+)*|dylib)$/.test(path)
      ? { binaries: [path], readable: withVersions(path) }
      : undefined;
  }
  if (["pyvenv.cfg", "go.mod", "package.json"].some((name) => existsSync(join(path, name)))) return undefined;
  const headers = join(path, "include");
  if (!hasHeaders(headers))
    return hasHeaders(path, 1) ? { headers: path, binaries: binariesIn(path), readable: [path] } : undefined;
  const folders = ["lib", "lib64"].map((name) => join(path, name));
  return { headers, binaries: folders.flatMap(binariesIn), readable: [headers, ...folders] };
}

/** A program asks for libx.so.1 when it was linked with libx.so. */
function withVersions(path: string): string[] {
  const stem = path.replace(/(\.\d+)+$/, "");
  return namesIn(dirname(path))
    .map((name) => join(dirname(path), name))
    .filter((other) => other.startsWith(stem));
}

function binariesIn(folder: string): string[] {
  const names = namesIn(folder).filter((name) => BINARY.test(name));
  const isAlsoShared = (name: string): boolean =>
    name.endsWith(".a") && names.includes(name.replace(/a$/, "so"));
  return names.filter((name) => !isAlsoShared(name)).map((name) => join(folder, name));
}

export function includedHeaders(source: string): string[] {
  return [...source.matchAll(/^[ \t]*#[ \t]*include[ \t]*[<"]([^<>"\n\0]{1,200})[>"]/gm)].map(
    (match) => match[1] as string,
  );
}

/** Links a library only for code that includes one of its headers, since linking takes time. */
export function linkFlags(libraries: Library[], included: string[]): string[] {
  const provides = ({ headers }: Library, names: string[]): boolean =>
    headers !== undefined && names.some((name) => existsSync(join(headers, name)));
  const binaries = libraries
    .filter((library) => library.headers === undefined || provides(library, included))
    .flatMap((library) => library.binaries);
  const openSsl = included.filter((name) => name.startsWith("openssl/"));
  const usesSystemOpenSsl = openSsl.length > 0 && !libraries.some((library) => provides(library, openSsl));
  // A group, because archives may need each other in any order.
  const inAnyOrder = process.platform === "linux" && binaries.length > 0;
  return [
    ...(inAnyOrder ? ["-Wl,--as-needed,--start-group", ...binaries, "-Wl,--end-group"] : binaries),
    ...[...new Set(binaries.map(dirname))].flatMap((folder) => ["-Xlinker", "-rpath", "-Xlinker", folder]),
    ...(usesSystemOpenSsl ? ["-lssl", "-lcrypto"] : []),
  ];
}
