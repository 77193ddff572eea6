// The real programs that the tests drive. Run directly, this installs those that are missing, where it can.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const TOOLS = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "assize-test-tools");
const LLAMA_FOLDER = join(TOOLS, "llama.cpp");
const PYTHON_FOLDER = join(TOOLS, "python-3.14");
const DATA_LIBRARIES = ["pandas==2.2.3", "matplotlib==3.9.4"];
const DATA_FOLDER = join(TOOLS, DATA_LIBRARIES.join("-").replaceAll("==", "-"));
/** A conda environment for each language that Debian has no toolchain for. */
const TOOLCHAIN_FOLDER = join(TOOLS, "toolchains");
/** In such an environment: the folders that it puts on the PATH. It is written last. */
const PATH_FILE = "assize-path";
/** Debian's packages beside the languages' own, by the program that shows they are there. */
const PACKAGES = {
  bwrap: ["bubblewrap"],
  mvn: ["maven"],
  // For the language that examples/ defines in YAML.
  lua: ["lua5.4"],
  "redis-server": ["redis-server"],
};

export function find(names, otherFolders = []) {
  const folders = [...otherFolders, ...(process.env.PATH ?? "").split(delimiter)];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** Lets this process and its children find the toolchains that came from conda-forge. The machine's own come first. */
export function addToolchainsToPath() {
  const files = existsSync(TOOLCHAIN_FOLDER)
    ? readdirSync(TOOLCHAIN_FOLDER).map((name) => join(TOOLCHAIN_FOLDER, name, PATH_FILE))
    : [];
  const added = files.filter(existsSync).map((file) => readFileSync(file, "utf8"));
  process.env.PATH = [process.env.PATH, ...added].join(delimiter);
}

// By a computed path, or Vitest would bundle all of them into its configuration.
export const builtLanguages = async () =>
  (await import(new URL("../build/languages/list.js", import.meta.url).href)).allLanguages();

/** The `name` and `packages` of each of these languages that has a runner, but no toolchain here. */
export async function missingToolchains(languages) {
  const missing = languages.map(async ({ name, runner }) => {
    const toolchain = await runner?.();
    try {
      await toolchain?.describe(new AbortController().signal);
      return [];
    } catch {
      return [{ name, packages: toolchain.packages }];
    }
  });
  return (await Promise.all(missing)).flat();
}

export const llamaServer = () =>
  process.env.LLAMA_SERVER ?? find(["llama-server"], [join(LLAMA_FOLDER, "bin")]);
export const newestPython = () =>
  process.env.PYTHON_314 ?? [join(PYTHON_FOLDER, "bin/python3")].find(existsSync);
/** A virtual environment with pandas and matplotlib. */
export const dataPython = () => (existsSync(join(DATA_FOLDER, "installed")) ? DATA_FOLDER : undefined);
export const redisServer = () => process.env.REDIS_SERVER ?? find(["redis-server"]);
export const chromium = () => process.env.CHROMIUM ?? find(["chromium", "chromium-browser", "google-chrome"]);

const exampleFolder = (name) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));

/** Where an example's own packages go. A new lock file gets a new folder. */
async function installFolder(name) {
  const { homeDir } = await import("../build/base/paths.js");
  const lock = readFileSync(join(exampleFolder(name), "package-lock.json"));
  return join(
    homeDir(),
    "examples",
    `${name}-${createHash("sha256").update(lock).digest("hex").slice(0, 12)}`,
  );
}

/** An example's node_modules, if it is installed. */
export async function examplePackages(name) {
  const folder = await installFolder(name);
  return existsSync(join(folder, "installed")) ? join(folder, "node_modules") : undefined;
}

async function run(program, ...args) {
  const child = spawn(program, args, {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
  // A program that is missing or fails leaves its tests to be skipped, with a notice.
  const [status] = await once(child, "close").catch(() => []);
  return status === 0;
}

/** One after the other, since they share conda's lock. */
async function installFromConda(toolchains) {
  const conda = find(["micromamba", "mamba", "conda"]);
  if (!conda) return;
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const create = (folder, spec) =>
    run(conda, "create", "--yes", "--quiet", "--prefix", folder, ...channel, spec);
  for (const { name, packages } of toolchains) {
    const folder = join(TOOLCHAIN_FOLDER, name);
    if (packages.apt || !(await create(folder, packages.conda))) continue;
    const path = execFileSync(conda, ["run", "--prefix", folder, "printenv", "PATH"], { encoding: "utf8" });
    const own = path
      .trim()
      .split(delimiter)
      .filter((each) => each.startsWith(folder));
    writeFileSync(join(folder, PATH_FILE), own.join(delimiter));
  }
  if (!llamaServer())
    await create(LLAMA_FOLDER, process.platform === "linux" ? "llama.cpp=*=cpu*" : "llama.cpp");
  if (!newestPython()) await create(PYTHON_FOLDER, "python=3.14");
}

async function installFromApt(toolchains) {
  const missing = Object.entries(PACKAGES).flatMap(([program, names]) => (find([program]) ? [] : names));
  missing.push(...toolchains.flatMap(({ packages }) => packages.apt?.split(" ") ?? []));
  if (!chromium()) missing.push("chromium");
  if (missing.length > 0 && process.getuid?.() === 0 && find(["apt-get"])) {
    await run("apt-get", "update", "-qq");
    await run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...missing);
  }
  await run(process.execPath, fileURLToPath(new URL("../dist/cli/main.js", import.meta.url)), "libraries");
}

async function installDataPython() {
  if (dataPython() || !(await run("python3", "-m", "venv", DATA_FOLDER))) return;
  if (
    await run(
      join(DATA_FOLDER, "bin/pip"),
      "install",
      "--quiet",
      "--disable-pip-version-check",
      ...DATA_LIBRARIES,
    )
  )
    writeFileSync(join(DATA_FOLDER, "installed"), "");
}

async function installExample(name) {
  if (await examplePackages(name)) return;
  const folder = await installFolder(name);
  for (const file of ["package.json", "package-lock.json"])
    cpSync(join(exampleFolder(name), file), join(folder, file));
  const lean = ["--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  if (await run("npm", "ci", "--prefix", folder, ...lean)) writeFileSync(join(folder, "installed"), "");
}

// Side by side, since they mostly wait for the network.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  addToolchainsToPath();
  const toolchains = await missingToolchains(await builtLanguages());
  await Promise.all([
    installFromConda(toolchains),
    installFromApt(toolchains).then(installDataPython),
    installExample("promptfoo"),
    installExample("ai-sdk"),
  ]);
}
