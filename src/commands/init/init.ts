import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, writeFailure } from "../../base/errors.js";
import { packagePath } from "../../base/paths.js";

const CONFIG = "assize.config.yaml";
const SCHEMAS = { [CONFIG]: "config.json", "readability.yaml": "rubric.json" };
const INSTALLED_SCHEMAS = "node_modules/assize/dist/schemas";
const COPIED_SCHEMAS = ".assize/schemas";

export interface Initialised {
  written: string[];
  /** The files that were there already, and are untouched. */
  kept: string[];
}

/** Writes a configuration file, a rubric and a few samples into the folder. It never overwrites a file. */
export async function init(folder = "."): Promise<Initialised> {
  const done: Initialised = { written: [], kept: [] };
  const add = (name: string, content: string): void => {
    const path = join(folder, name);
    done[writeNew(path, content) ? "written" : "kept"].push(path);
  };
  const shipped = (...parts: string[]): string => readFileSync(packagePath(...parts), "utf8");
  // The installed schemas follow upgrades. Copies serve a folder that has no Assize of its own.
  const schemas = existsSync(join(folder, INSTALLED_SCHEMAS)) ? INSTALLED_SCHEMAS : COPIED_SCHEMAS;
  const otherConfig = join(folder, "assize.config.yml");

  for (const [name, schema] of Object.entries(SCHEMAS)) {
    // A new .yaml file would hide the .yml one.
    if (name === CONFIG && existsSync(otherConfig)) done.kept.push(otherConfig);
    else add(name, `# yaml-language-server: $schema=./${schemas}/${schema}\n${shipped("templates", name)}`);
  }
  add("samples.jsonl", shipped("templates", "samples.jsonl"));
  if (schemas === COPIED_SCHEMAS)
    for (const schema of Object.values(SCHEMAS))
      add(join(schemas, schema), shipped("dist", "schemas", schema));
  return done;
}

/** `false` if the name is taken, even by a link that leads nowhere. */
function writeNew(path: string, content: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST" && (error as NodeJS.ErrnoException).syscall === "open") return false;
    throw writeFailure(error, path, "choose another folder");
  }
}
