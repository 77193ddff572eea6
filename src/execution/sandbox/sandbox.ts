/** Chooses an isolation by trying each, and keeps wardens warm. */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { AssizeError, messageOf } from "../../base/errors.js";
import { turns } from "../../base/turns.js";
import { faultOfMachine, runBlamelessly } from "./blame.js";
import { type Isolation, isolationsToTry, NO_ISOLATION, suitedTo, wardenCommand } from "./isolations.js";
import { type Profile, retrying, type Sandbox, SandboxFailure } from "./job.js";
import { DEFAULT_MEMORY_MIB } from "./limits.js";
import { liveStampOf } from "./live-stamp.js";
import { findPython, type PythonInstall } from "./python-install.js";
import { Warden } from "./warden.js";

export interface SandboxOptions {
  /** Jobs at once. The default is the number of cores. */
  workers?: number;
  memoryMib?: number;
  /** `false` keeps the limits, and drops the isolation. */
  isolated?: boolean;
}

const IDLE_PER_WORKER = 6;

export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  if (process.platform === "win32")
    throw new AssizeError("Code cannot be run on Windows, even with --no-sandbox. Use Assize inside WSL 2.");
  const python = await findPython();
  const refusals: string[] = [];
  for (const isolation of options.isolated === false ? [NO_ISOLATION] : isolationsToTry()) {
    const refusal = await tryOut(isolation, python);
    if (refusal === undefined) return poolOf(isolation, python, options);
    refusals.push(`  ${isolation.description}: ${refusal}`);
  }
  throw new AssizeError(
    [
      "No sandbox works on this machine, so no code was run.",
      ...refusals,
      `${adviceOnIsolation()} If the machine is disposable, --no-sandbox runs the code with no isolation.`,
    ].join("\n"),
  );
}

function adviceOnIsolation(): string {
  return process.platform === "darwin"
    ? "Seatbelt cannot start inside another sandbox, so try a plain terminal, or run Assize in a Linux container or virtual machine."
    : "Install bubblewrap (for example: sudo apt-get install bubblewrap), or use Linux 5.13 or later with Landlock.";
}

/** Why it does not work. The job starts a process and writes a file, as real ones do. */
async function tryOut(isolation: Isolation, python: PythonInstall): Promise<string | undefined> {
  const profile = { readable: [] };
  let warden: Warden | undefined;
  try {
    warden = new Warden(wardenCommand(isolation, python, profile), DEFAULT_MEMORY_MIB);
    const command = ["/bin/sh", "-c", "(echo ok > proof) && true"];
    const { kept, stderr } = await warden.run({ profile, command, seconds: 10, keep: ["proof"] });
    return kept.proof?.toString() === "ok\n" ? undefined : stderr.trim() || "a trial job failed";
  } catch (error) {
    return messageOf(error);
  } finally {
    await warden?.close();
  }
}

function poolOf(isolation: Isolation, python: PythonInstall, options: SandboxOptions): Sandbox {
  const { workers = availableParallelism(), memoryMib = DEFAULT_MEMORY_MIB } = options;
  /** Each with a test of whether what it sees has changed. */
  const all = new Map<Warden, () => boolean>();
  const retired = new WeakSet<Warden>();
  const inTurn = turns(workers);
  let idle: { key: string; warden: Warden }[] = [];
  let isClosed = false;

  const start = (profile: Profile): Warden => {
    const warden = new Warden(wardenCommand(isolation, python, profile, memoryMib), memoryMib);
    const folders = [...profile.readable, ...(profile.layers ?? [])];
    const stamp = liveStampOf(folders);
    all.set(warden, () => stamp !== liveStampOf(folders) || !(profile.writable ?? []).every(existsSync));
    void warden.closed.then(() => all.delete(warden));
    return warden;
  };
  const wardenFor = (key: string, profile: Profile): Warden => {
    const found = idle.findLast((each) => each.key === key && each.warden.isAlive)?.warden;
    idle = idle.filter(({ warden }) => warden !== found && warden.isAlive);
    if (found) return found;
    const warden = start(profile);
    // The first job only proves the toolchain. A second fork server starts beside it, and is ready for the samples.
    if (profile.forkServer && all.size === 1 && workers > 1) {
      const spare = start(profile);
      spare.holdProcess(false);
      idle.push({ key, warden: spare });
    }
    return warden;
  };
  const use = <T>(
    key: string,
    profile: Profile,
    action: (warden: Warden) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> =>
    inTurn(async () => {
      if (isClosed || signal?.aborted) throw new SandboxFailure("it has been closed");
      const warden = wardenFor(key, profile);
      const stop = (): void => void warden.close();
      signal?.addEventListener("abort", stop);
      warden.holdProcess(true);
      try {
        return await action(warden);
      } catch (error) {
        retired.add(warden);
        throw error;
      } finally {
        signal?.removeEventListener("abort", stop);
        if (retired.has(warden)) stop();
        warden.holdProcess(!warden.isAlive);
        idle.push({ key, warden });
        if (idle.length > IDLE_PER_WORKER * workers) void idle.shift()?.warden.close();
      }
    });
  return {
    isolation: isolation.description,
    hasNamespaces: isolation.kind === "bubblewrap" || isolation.namespaces === true,
    run: (job) =>
      runBlamelessly(suitedTo(isolation, job), (each) =>
        use(JSON.stringify(each.profile), each.profile, (warden) => warden.run(each), job.signal),
      ),
    ask: (server, request, seconds) =>
      retrying(async () => {
        const key = JSON.stringify([server.profile, server.command]);
        const answer = await use(key, server.profile, (warden) => warden.ask(server, request, seconds));
        const fault = Buffer.isBuffer(answer) ? undefined : faultOfMachine(answer, true);
        if (fault) throw new SandboxFailure(fault);
        return answer;
      }),
    retire(which) {
      for (const [warden, isStale] of all) if (which === "all" || isStale()) retired.add(warden);
      for (const { warden } of idle) if (retired.has(warden)) void warden.close();
    },
    async close() {
      isClosed = true;
      await Promise.all([...all.keys()].map((warden) => warden.close()));
    },
  };
}
