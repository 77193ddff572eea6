/** Each file of a reply stays a module with its own names, whose text the program carries. */
import { escapeRegExp } from "../../base/text.js";
import type { ModuleImport, ModuleRules, NamedFile, ReplyFile } from "../parts/replies.js";
import { withPrelude } from "./starter.js";

const IMPORT = /^[ \t]*(?:from (?<module>[\w.]+) import \(?\s*(?<name>\w*)|import (?<whole>[\w., ]+))/gm;

/**
 * Installed modules are found first, so a file cannot stand in for one that the tests use. Each is compiled under the
 * program's own file name, by which the harness knows a sample's code.
 */
const IMPORTER = `import importlib.machinery, sys
class Files:
    def find_spec(self, name, path=None, target=None):
        if name in FILES or any(each.startswith(name + ".") for each in FILES):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
    def create_module(self, spec):
        return None
    def exec_module(self, module):
        exec(compile(FILES.get(module.__name__, ""), FILE, "exec"), module.__dict__)
sys.meta_path.append(Files())`;

export const modules: ModuleRules = { findImports, folderFile: "__init__", link };

function findImports(code: string, reply: string): ModuleImport[] {
  return [...code.matchAll(IMPORT)].flatMap(({ groups: { module = "", name, whole = "" } = {} }) => {
    const wholes = whole.split(",").map((each) => each.trim().split(" ")[0] as string);
    // What is imported from a package may be a file too.
    const inner = namesImportedFrom(module, code).map((each) => `${module.replace(/\.$/, "")}.${each}`);
    const isMentioned = reply.includes(`${module.split(".").at(-1)}.py`);
    return [module, ...wholes, ...inner].filter(Boolean).map((each) => ({
      module: each,
      path: each.replaceAll(".", "/"),
      definedName: each === module && isMentioned ? name : undefined,
    }));
  });
}

function namesImportedFrom(module: string, code: string): string[] {
  const line = module && new RegExp(`^[ \\t]*from ${escapeRegExp(module)} import (.*)`, "m").exec(code)?.[1];
  return (line || "").split(",").map((each) => /\w+/.exec(each)?.[0] ?? "");
}

async function link(program: string, imported: Map<string, NamedFile>, all: ReplyFile[]): Promise<string> {
  const needed = new Map([...all.flatMap(underEachName), ...imported]);
  // A file that is imported under two names is still one module.
  const first = (file: NamedFile): string =>
    absolute([...needed].find(([, { path }]) => path === file.path)?.[0] ?? "");
  const absolute = (name: string): string => name.replace(/^\.+/, "");
  const withoutDots = (code: string): string =>
    code.replace(/^([ \t]*)from \.+(?: (?=import )|(?=\w))/gm, (all, margin) =>
      all.endsWith(" ") ? margin : `${margin}from `,
    );
  const sources = [...needed].map(([name, file]) => [
    absolute(name),
    first(file) === absolute(name)
      ? withoutDots(file.body)
      : `import sys, ${first(file)}\nsys.modules[__name__] = sys.modules["${first(file)}"]`,
  ]);
  const importer = `exec(${JSON.stringify(IMPORTER)}, {"FILE": __file__, "FILES": ${JSON.stringify(Object.fromEntries(sources))}})\n`;
  // A class that the program borrowed for the tests must be the very one that its file has.
  const rebound = [...imported].flatMap(([name, file]) =>
    (file.body.match(/^class \w.*(?:\n(?:[ \t].*)?)*/gm) ?? [])
      .filter((text) => program.includes(text.trimEnd()))
      .map((text) => `from ${absolute(name)} import ${/\w+/.exec(text.slice(6))?.[0]}`),
  );
  return [withPrelude(importer, withoutDots(program)), ...rebound].join("\n");
}

/** The tests may import a file with or without its folders. */
function underEachName({ path = "", ...file }: ReplyFile): [string, NamedFile][] {
  const folders = /^(?:\.?\/)?(.+)\.py$/.exec(path)?.[1]?.split("/") ?? [];
  return folders.map((_, at) => [folders.slice(at).join("."), { ...file, path }]);
}
