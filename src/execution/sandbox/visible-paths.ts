/** The part of the file system that a job can see. */
import { existsSync, lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";

/** Not all of /usr: containers keep projects, and so task files, in /usr/src, and people keep data in /usr/share. */
const LINUX_SYSTEM = [
  ...[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
  ],
  ...["/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include"],
  ...["/usr/share/zoneinfo", "/usr/share/nodejs", "/usr/share/icu", "/nix/store"],
  ...[
    "/etc/alternatives",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/ld-musl-x86_64.path",
    "/sys/devices/system/cpu",
  ],
];
const MACOS_SYSTEM = [
  ...["/bin", "/usr/bin", "/usr/lib", "/usr/libexec", "/usr/share", "/System", "/private/var/db/dyld"],
  ...["/Library/Developer", "/Library/Frameworks", "/Applications/Xcode.app", "/private/var/select"],
  ...["/opt/homebrew", "/usr/local"].flatMap((prefix) =>
    // Homebrew's Node does not start unless it can read OpenSSL's configuration. The rest of `etc` may hold keys.
    ["Cellar", "opt", "lib", "include", "etc/openssl@3/openssl.cnf"].map((name) => join(prefix, name)),
  ),
];
const MOST_LINKS = 40;

export const SYSTEM_PATHS: string[] = process.platform === "darwin" ? MACOS_SYSTEM : LINUX_SYSTEM;

export interface Visible {
  /** Real paths, none inside another. */
  roots: string[];
  /** The symbolic links on the way to them that are not inside one. */
  links: [path: string, target: string][];
}

export function resolveVisible(paths: string[]): Visible {
  const links = new Map<string, string>();
  const real = [...new Set(paths.filter((path) => existsSync(path)).map((path) => follow(path, links)))];
  const roots = real.filter((path) => !real.some((other) => other !== path && isInside(path, other)));
  return { roots, links: [...links].filter(([link]) => !roots.some((root) => isInside(link, root))) };
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function follow(path: string, links: Map<string, string>): string {
  const waiting = path.split(sep);
  let real: string = sep;
  for (let followed = 0; waiting.length > 0 && followed < MOST_LINKS; ) {
    const next = join(real, waiting.shift() as string);
    if (!lstatSync(next).isSymbolicLink()) {
      real = next;
      continue;
    }
    const target = readlinkSync(next);
    links.set(next, target);
    waiting.unshift(...target.split(sep));
    real = isAbsolute(target) ? sep : dirname(next);
    followed++;
  }
  return real;
}
