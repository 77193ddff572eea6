/** Finds a Python and its folders. Every job needs one, since the warden is written in it. */
import { existsSync } from "node:fs";
import { AssizeError } from "../../base/errors.js";
import { findProgram, harnessFolder, missingToolchain, runTool } from "./tools.js";

export interface PythonInstall {
  executable: string;
  version: string;
  /** What it needs to start and to import, and nothing around that. */
  readable: string[];
  /** Where its packages are, the user's own last. */
  packages: string[];
  userPackages?: string;
}

const SYSTEM_PYTHON = "/usr/bin/python3";
const DESCRIBE = `
import json, os, site, sys
in_venv = sys.prefix != sys.base_prefix
user = site.getusersitepackages() if site.ENABLE_USER_SITE else ""
packages = [path for path in site.getsitepackages() + [user] if os.path.isdir(path)]
own = [os.path.dirname(os.__file__), os.path.join(sys.base_prefix, "lib"), os.path.join(sys.base_prefix, "Python")]
venv = [os.path.join(sys.prefix, name) for name in ("pyvenv.cfg", "bin")] if in_venv else []
print(json.dumps({
    "executable": sys.executable if in_venv else os.path.realpath(sys.executable),
    "version": "%d.%d.%d" % sys.version_info[:3],
    "readable": [sys.executable] + own + venv + packages,
    "packages": packages,
    "userPackages": user if user in packages else None,
}))`;
/** Inside the sandbox the harnesses are read-only, so each warden would compile them again. This runs none of them. */
const COMPILE = `
from importlib.machinery import SourceFileLoader
for folder in filter(lambda folder: os.access(folder, os.W_OK), sys.argv[1:]):
    for name in filter(lambda name: name.endswith(".py"), os.listdir(folder)):
        SourceFileLoader(name, os.path.join(folder, name)).get_code(name)`;

const described = new Map<string, Promise<PythonInstall>>();

export async function findPython(): Promise<PythonInstall> {
  // "python" is a program and a package here, not a language.
  const program = findProgram("python3", "python") ?? [SYSTEM_PYTHON].find((path) => existsSync(path));
  if (!program)
    throw missingToolchain("Python, which the sandbox needs for every language,", {
      apt: "python3 python3-venv",
      brew: "python3",
    });
  return describePython(program);
}

export async function describePython(program: string): Promise<PythonInstall> {
  // A shim may choose by the folder.
  const key = `${program}\0${process.cwd()}`;
  // Without the first line, a json.py in the user's folder would be imported.
  const script = `import sys; del sys.path[0]${DESCRIBE}${COMPILE}`;
  // "python" is a folder here, not a language.
  const harnesses = ["warden", "python"].map(harnessFolder);
  const asked = described.get(key) ?? runTool(program, ["-E", "-c", script, ...harnesses]).then(JSON.parse);
  described.set(key, asked);
  const install: PythonInstall = await asked.finally(() =>
    setTimeout(() => described.delete(key), 5000).unref(),
  );
  const [major = 0, minor = 0] = install.version.split(".").map(Number);
  if (major < 3 || minor < 9)
    throw new AssizeError(`${program} is Python ${install.version}. Put 3.9 or later first on the PATH.`);
  return { ...install, userPackages: install.userPackages ?? undefined };
}
