// The real programs that the tests drive. Run directly, this installs those that are missing, where it can.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const LLAMA_FOLDER = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "assize-test-tools",
  "llama.cpp",
);
/** Debian's packages, by the program that shows they are there. */
const PACKAGES = {
  bwrap: ["bubblewrap"],
  python3: ["python3", "python3-pip", "python3-venv"],
  javac: ["default-jdk-headless"],
  mvn: ["maven"],
  "g++": ["g++"],
  go: ["golang-go"],
  "redis-server": ["redis-server"],
};

export const TOOLCHAINS = { java: ["javac"], cpp: ["g++", "clang++"], go: ["go"] };

export function find(names, otherFolders = []) {
  const folders = [...otherFolders, ...(process.env.PATH ?? "").split(delimiter)];
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const llamaServer = () =>
  process.env.LLAMA_SERVER ?? find(["llama-server"], [join(LLAMA_FOLDER, "bin")]);
export const redisServer = () => process.env.REDIS_SERVER ?? find(["redis-server"]);
export const chromium = () => process.env.CHROMIUM ?? find(["chromium", "chromium-browser", "google-chrome"]);

const exampleFolder = (name) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));

/** Where an example's own packages go. A new lock file gets a new folder. */
async function installFolder(name) {
  const { homeDir } = await import("../dist/base/paths.js");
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

async function installLlamaServer() {
  const conda = find(["micromamba", "mamba", "conda"]);
  if (llamaServer() || !conda) return;
  const build = process.platform === "linux" ? "llama.cpp=*=cpu*" : "llama.cpp";
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await run(conda, "create", "--yes", "--quiet", "--prefix", LLAMA_FOLDER, ...channel, build);
}

async function installToolchains() {
  const missing = Object.entries(PACKAGES).flatMap(([program, names]) => (find([program]) ? [] : names));
  if (!chromium()) missing.push("chromium");
  if (missing.length > 0 && process.getuid?.() === 0 && find(["apt-get"])) {
    await run("apt-get", "update", "-qq");
    await run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...missing);
  }
  await run(process.execPath, fileURLToPath(new URL("../dist/cli/main.js", import.meta.url)), "libraries");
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
if (process.argv[1] === fileURLToPath(import.meta.url))
  await Promise.all([
    installLlamaServer(),
    installToolchains(),
    installExample("promptfoo"),
    installExample("ai-sdk"),
  ]);
