import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";

/** Where programs keep what they load. `etc` and `var` may hold keys and data. */
const PARTS = ["bin", "lib", "lib64", "libexec", "include", "share"];
/** These hold much else, and the sandbox shows enough of them. */
const SHARED_PREFIXES = ["/", "/usr", "/usr/local"];

/** What a program needs to read: itself, and the libraries of its own installation, if it has one such as /opt/NAME. */
export function installationOf(program: string): string[] {
  const real = realpathSync(program);
  const prefix = dirname(dirname(real));
  const isOwn =
    basename(dirname(real)) === "bin" &&
    ![...SHARED_PREFIXES, homedir(), join(homedir(), ".local")].includes(prefix);
  return [program, ...(isOwn ? PARTS.map((part) => join(prefix, part)).filter(existsSync) : [])];
}
