/** Finds Go, and says how its tools run in the sandbox. */
import { join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import { findProgram, missingToolchain, runTool } from "../../../execution/sandbox/tools.js";

export const PACKAGES = { site: "https://go.dev/dl", conda: "go", brew: "go" };

export interface GoInstall {
  /** Such as "go1.22.1". */
  version: string;
  program: string;
  /** The folder of the compiler and the linker. */
  tools: string;
  /** GOROOT and its parts, which some systems link to other places. */
  readable: string[];
  moduleCache: string;
  env: Record<string, string>;
}

const OLDEST_MINOR = 20;

/** Without this file, each tool starts by setting up its usage counters. */
export const NO_TELEMETRY = { ".config/go/telemetry/mode": "off" };

export async function findGo(signal?: AbortSignal): Promise<GoInstall> {
  const found = findProgram("go");
  if (!found) throw missingToolchain(`Go 1.${OLDEST_MINOR} or later`, PACKAGES);
  const names = ["GOVERSION", "GOROOT", "GOTOOLDIR", "GOMODCACHE"];
  const env = { ...process.env, GOTOOLCHAIN: "local", GOFLAGS: "" };
  const [version = "", root = "", tools = "", moduleCache = ""] = (
    await runTool(found, ["env", ...names], { env, signal })
  ).split("\n");
  if (!(Number(/go1\.(\d+)/.exec(version)?.[1]) >= OLDEST_MINOR))
    throw new AssizeError(
      `${found} is ${version || "too old"}, and Go 1.${OLDEST_MINOR} or later is needed. Install one from ${PACKAGES.site}, and put it on the PATH.`,
    );
  return {
    version,
    program: join(root, "bin", "go"),
    tools,
    readable: [root, tools, ...["bin", "src", "pkg/include", "lib"].map((part) => join(root, part))],
    moduleCache,
    // Nothing is fetched, and the threads stay few however many cores there are.
    env: {
      GOROOT: root,
      GOTOOLCHAIN: "local",
      GOPROXY: "off",
      GOWORK: "off",
      GOENV: "off",
      CGO_ENABLED: "0",
      GOMAXPROCS: "2",
    },
  };
}
