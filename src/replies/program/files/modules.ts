/** In Python and JavaScript each file stays a module with its own names, whose text the program carries. */
import type { Block } from "../../chat/parts.js";

export type File = Block & { path: string };

const OWN = "reply:";

/**
 * Installed modules are found first, so a file cannot stand in for one that the tests use. Each is compiled under the
 * program's own file name, by which the harness knows a sample's code.
 */
const PYTHON_IMPORTER = `import importlib.machinery, sys
class Files:
    def find_spec(self, name, path=None, target=None):
        if name in FILES or any(each.startswith(name + ".") for each in FILES):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
    def create_module(self, spec):
        return None
    def exec_module(self, module):
        exec(compile(FILES.get(module.__name__, ""), FILE, "exec"), module.__dict__)
sys.meta_path.append(Files())`;

/** `imported` are the files that the program needs. The tests may import any of `named` too. */
export function withPythonModules(
  program: string,
  imported: Map<string, File>,
  named: [string, File][],
): string {
  const needed = new Map([...named, ...imported]);
  // A file that is imported under two names is still one module.
  const first = (file: File): string =>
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
  const importer = `exec(${JSON.stringify(PYTHON_IMPORTER)}, {"FILE": __file__, "FILES": ${JSON.stringify(Object.fromEntries(sources))}})\n`;
  // A class that the program borrowed for the tests must be the very one that its file has.
  const rebound = [...imported].flatMap(([name, file]) =>
    (file.body.match(/^class \w.*(?:\n(?:[ \t].*)?)*/gm) ?? [])
      .filter((text) => program.includes(text.trimEnd()))
      .map((text) => `from ${absolute(name)} import ${/\w+/.exec(text.slice(6))?.[0]}`),
  );
  const future = /^from __future__ import .*\n/gm;
  return (
    (program.match(future)?.join("") ?? "") +
    importer +
    withoutDots(program.replace(future, "")) +
    ["", ...rebound].join("\n")
  );
}

/** The runner turns the program's own imports into calls of `require`. Its lines keep their numbers, and it
 * exports what its files do, since that is where tests look. */
export async function withScriptModules(program: string, needed: Map<string, File>): Promise<string> {
  const { transform } = await import("sucrase");
  // Under its old name, a file would look like one that the reply lacks.
  const renamed = (code: string): string =>
    code.replace(/(?<=(?:from|import|require\() ?["'])[\w./@-]+(?=["'])/g, (name) =>
      needed.has(name) ? OWN + name : name,
    );
  const scriptOf = ({ body, path }: File): string => {
    try {
      return transform(renamed(body).replace(/^#!/, "//"), {
        transforms: ["typescript", "imports", ...(!path.endsWith(".ts") ? ["jsx" as const] : [])],
        disableESTransforms: true,
        jsxRuntime: "automatic",
        production: true,
      }).code;
    } catch (error) {
      return `throw new SyntaxError(${JSON.stringify(`${path}: ${(error as Error).message}`)});`;
    }
  };
  const files = new Map([...needed.values()].map((file) => [file.path, file]));
  const bodies = [...files].map(
    ([path, file]) => `${JSON.stringify(path)}(exports, module, require) {\n${scriptOf(file)}\n}`,
  );
  const paths = Object.fromEntries([...needed].map(([name, { path }]) => [OWN + name, path]));
  return `requireOwnFiles(); ${renamed(program).replace(/^#!/, "//")}
function requireOwnFiles() {
  const outer = require;
  const exported = exports;
  const paths = new Map(Object.entries(${JSON.stringify(paths)}));
  const files = {\n${bodies.join(",\n")}\n};
  const loaded = new Map();
  const load = (name) => {
    const path = paths.get(name);
    if (path === undefined) return outer(name);
    if (!loaded.has(path)) {
      const module = { exports: {} };
      loaded.set(path, module);
      files[path].call(module.exports, module.exports, module, load);
      for (const key of Object.keys(module.exports ?? {})) if (key !== "default" && !(key in exported)) exported[key] = module.exports[key];
    }
    return loaded.get(path).exports;
  };
  require = Object.assign(load, outer);
}
`;
}
