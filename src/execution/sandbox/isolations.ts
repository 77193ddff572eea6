/** The ways to start a warden, best first. */
import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import type { Job, Profile } from "./job.js";
import { BUILD_LIMITS, DEFAULT_MEMORY_MIB, VIEW_LIMITS } from "./limits.js";
import type { PythonInstall } from "./python-install.js";
import { findProgram, harnessFolder, pathWith } from "./tools.js";
import { SCRATCH } from "./view.js";
import { resolveVisible, SYSTEM_PATHS } from "./visible-paths.js";

export interface Isolation {
  /** As ASSIZE_SANDBOX names it. */
  name: string;
  description: string;
  kind: "bubblewrap" | "landlock" | "seatbelt" | "none";
  namespaces?: boolean;
}

export interface WardenCommand {
  program: string;
  args: string[];
  env: Record<string, string>;
  /** The folder to remove if the warden is killed before it can. */
  scratch?: string;
  /** It runs on an interpreter that is not trusted, so its time and processes are watched from outside. */
  isForeign?: boolean;
}

const LINUX: Isolation[] = [
  { name: "bubblewrap", description: "bubblewrap and seccomp", kind: "bubblewrap" },
  { name: "landlock", description: "Landlock, seccomp and namespaces", kind: "landlock", namespaces: true },
  { name: "landlock-only", description: "Landlock and seccomp", kind: "landlock" },
];
const MACOS: Isolation[] = [{ name: "seatbelt", description: "Seatbelt (untested)", kind: "seatbelt" }];
export const NO_ISOLATION: Isolation = { name: "none", description: "no isolation", kind: "none" };

const SETUID = 0o4000;
/** Within its own namespace. Its jobs drop them. */
const FOR_MOUNTING = ["SYS_ADMIN", "SYS_CHROOT", "DAC_OVERRIDE", "FOWNER", "CHOWN"].flatMap((name) => [
  "--cap-add",
  `CAP_${name}`,
]);
const DEVICES = ["null", "zero", "full", "random", "urandom"].map((name) => `/dev/${name}`);
const BASE_ENV = { PATH: pathWith(), LANG: "C.UTF-8", TZ: "UTC", USER: "sandbox" };

export function isolationsToTry(): Isolation[] {
  const all = process.platform === "darwin" ? MACOS : LINUX;
  const wanted = process.env.ASSIZE_SANDBOX;
  if (!wanted) return all;
  if (!all.some(({ name }) => name === wanted))
    throw new AssizeError(`ASSIZE_SANDBOX must be one of ${all.map(({ name }) => name).join(", ")}.`);
  return all.filter(({ name }) => name.startsWith(wanted));
}

/** Only bubblewrap isolates the warden too. Anywhere else, a foreign interpreter starts inside the job's confinement. */
export function suitedTo({ kind }: Isolation, job: Job): Job {
  const { forkServer, readable, ...rest } = job.profile;
  if (!forkServer?.isForeign || kind === "bubblewrap" || kind === "none") return job;
  const { python, script, stackMib } = forkServer;
  return {
    ...job,
    profile: { ...rest, readable: [...readable, dirname(script)] },
    command: [python, "-s", "-B", script, ...job.command],
    stackMib,
  };
}

export function wardenCommand(
  isolation: Isolation,
  python: PythonInstall,
  profile: Profile,
  memoryMib: number = DEFAULT_MEMORY_MIB,
): WardenCommand {
  const command = isolated(isolation, python, profile, memoryMib);
  return profile.forkServer ? withStack(command, profile.forkServer.stackMib) : command;
}

/** A forked job cannot grow its stack much, and from 3.14 Python keeps to the size that it found at its start. */
function withStack(command: WardenCommand, stackMib: number): WardenCommand {
  const limit = `{ ulimit -Ss ${stackMib * 1024} || ulimit -Ss "$(ulimit -Hs)"; } 2>/dev/null`;
  const line = `${limit}; unset PWD OLDPWD SHLVL; exec "$@"`;
  return { ...command, program: "/bin/sh", args: ["-c", line, "sh", command.program, ...command.args] };
}

function isolated(
  isolation: Isolation,
  python: PythonInstall,
  profile: Profile,
  memoryMib: number,
): WardenCommand {
  const { forkServer, layers, writable = [] } = profile;
  // A view that is a copy lies there too.
  const scratchBytes = layers ? 2 * VIEW_LIMITS.scratchBytes : BUILD_LIMITS.scratchBytes;
  const readable = [
    ...SYSTEM_PATHS,
    ...profile.readable,
    ...(forkServer ? [dirname(forkServer.script)] : []),
  ];
  const inBubblewrap = isolation.kind === "bubblewrap";
  const scratch = inBubblewrap ? SCRATCH : join(tmpdir(), `assize-${randomUUID()}`);
  const setup = {
    isolation: isolation.kind,
    namespaces: isolation.namespaces ?? false,
    readable: inBubblewrap ? [] : resolveVisible(readable).roots,
    writable,
    scratch,
    scratchBytes,
    script: forkServer?.script,
  };
  const program = forkServer?.python ?? python.executable;
  const args = [
    ...(forkServer ? ["-s"] : ["-I", "-S"]),
    "-B",
    harnessFolder("warden"),
    JSON.stringify(setup),
  ];
  const env = { ...BASE_ENV, ...profile.env };
  if (!inBubblewrap) return { program, args, env, scratch };
  const bwrap = findProgram("bwrap");
  if (!bwrap) throw new Error("bwrap is not on the PATH");
  const forWarden = [
    harnessFolder("warden"),
    ...(forkServer && !forkServer.isForeign ? [] : python.readable),
  ];
  const fence = forkServer?.isForeign
    ? [
        python.executable,
        "-I",
        "-S",
        "-B",
        join(harnessFolder("warden"), "warden_fence.py"),
        String(Math.max(memoryMib, DEFAULT_MEMORY_MIB) * MIB),
      ]
    : [];
  // A bwrap that is set to run as root grants no rights, and views are then copies.
  const rights = layers && !(statSync(bwrap).mode & SETUID) ? FOR_MOUNTING : [];
  const visible = [...readable, ...forWarden, ...(layers ?? [])];
  return {
    program: bwrap,
    args: [...bubblewrapArgs(visible, writable, rights, scratchBytes), ...fence, program, ...args],
    env,
    isForeign: forkServer?.isForeign,
  };
}

function bubblewrapArgs(
  readable: string[],
  writable: string[],
  rights: string[],
  scratchBytes: number,
): string[] {
  const { roots, links } = resolveVisible([...readable, ...writable]);
  return [
    // As the first process, the warden is out of its jobs' reach, and its end is theirs.
    ...["--unshare-all", "--as-pid-1", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...rights,
    ...DEVICES.flatMap((device) => ["--dev-bind", device, device]),
    ...["--symlink", "/proc/self/fd", "/dev/fd"],
    ...["stdin", "stdout", "stderr"].flatMap((name, at) => [
      "--symlink",
      `/proc/self/fd/${at}`,
      `/dev/${name}`,
    ]),
    ...roots.flatMap((path) => ["--ro-bind", path, path]),
    ...resolveVisible(writable).roots.flatMap((path) => ["--bind", path, path]),
    ...links.flatMap(([path, target]) => ["--symlink", target, path]),
    ...["--ro-bind", join(harnessFolder("warden"), "hosts"), "/etc/hosts"],
    ...["--proc", "/proc", "--remount-ro", "/proc"],
    ...["--size", String(scratchBytes), "--tmpfs", SCRATCH],
    // Programs write to /tmp by name, and Python's multiprocessing keeps its locks in /dev/shm.
    ...["/tmp", "/dev/shm"].flatMap((folder) =>
      [...roots, ...links.map(([path]) => path)].some((path) => path.startsWith(folder))
        ? []
        : ["--symlink", SCRATCH, folder],
    ),
    ...["--remount-ro", "/", "--"],
  ];
}
