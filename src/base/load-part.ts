/**
 * Loads the parts of the bundle. V8's compiled form of each is kept beside it, as Python does, which spares later
 * starts the parsing. Node.js has such a cache of its own only from version 22.
 */
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { cachedDataVersionTag, deserialize, serialize } from "node:v8";
import { Script } from "node:vm";
import { threadId } from "node:worker_threads";
import { packagePath } from "./paths.js";

declare const HASH_OF_SOURCE: string;

const folder = packagePath("dist", "parts");
const requirePackage = createRequire(import.meta.url);
const loaded = new Map<string, { exports: unknown; script: Script }>();
/** V8 takes compiled code only from its own version, with the same flags. */
const tag = cachedDataVersionTag();
const cacheFile = join(
  folder,
  ".assize-compiled",
  `${HASH_OF_SOURCE.slice(0, 16)}-${process.version}-${tag}`,
);
const compiled = orNothing((): Map<string, Buffer> => deserialize(readFileSync(cacheFile))) ?? new Map();

/** As `require`, where a name that starts with "./" is a part. */
export function loadPart(name: string): unknown {
  if (!name.startsWith("./")) return requirePackage(name);
  const known = loaded.get(name);
  if (known) return known.exports;
  const filename = join(folder, name);
  const parameters = "module, exports, require, importModule, __filename, __dirname";
  const source = `(function (${parameters}) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: compiled.get(name) });
  if (script.cachedDataRejected !== false) process.off("exit", save).on("exit", save);
  const part = { exports: {}, script };
  loaded.set(name, part);
  try {
    script.runInThisContext()(part, part.exports, loadPart, (url: string) => import(url), filename, folder);
  } catch (error) {
    // The next to ask gets the error too, and not half a part.
    loaded.delete(name);
    throw error;
  }
  return part.exports;
}

/** At the end, so that the functions that have run are compiled too. */
function save(): void {
  orNothing(() => {
    // A folder that root made under sudo would keep the owner from upgrading.
    if (cachedDataVersionTag() !== tag || statSync(folder).uid !== (process.getuid?.() ?? 0)) return;
    mkdirSync(dirname(cacheFile), { recursive: true });
    for (const [name, { script }] of loaded) compiled.set(name, script.createCachedData());
    const draft = `${cacheFile}.${process.pid}.${threadId}`;
    // V8 does not check these bytes, so they are whole on the disk before they get their name.
    writeFileSync(draft, serialize(compiled), { flush: true });
    renameSync(draft, cacheFile);
  });
}

/** Without the cache, a start is only slower. */
function orNothing<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
