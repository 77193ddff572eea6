/** What the sandbox saw of one program, over all its jobs, that may excuse a failure. */

interface Need {
  what: string;
  /** Words by which a task asks for it. */
  asked: RegExp;
}

/** Whole words, also as parts of snake_case names. */
const words = (list: string): RegExp => new RegExp(`(?<![a-z])(${list})s?(?![a-z])`, "i");

/** By the names that the warden gives them. It does not see the last, which shows in a job's errors. */
const NEEDS: Record<string, Need> = {
  network: {
    what: "the network",
    asked: words(
      "socket|tcp|udp|dns|localhost|127\\.0\\.0\\.1|urlopen|requests\\.(get|post|head|put)|httpx|aiohttp|download|smtp(lib)?|ftp(lib)?|ssh|ping|internet|scrape",
    ),
  },
  ipc: { what: "System V IPC", asked: words("ipc|shared memory|semaphore|message queue|shm\\w*") },
  watching: { what: "watching files", asked: words("inotify|watch(es|er|ing|dog|service)?|monitor") },
  attributes: { what: "extended attributes", asked: words("[a-z]*xattr|extended attribute") },
  truncating: { what: "truncating a file by its name", asked: words("truncate") },
  privileges: { what: "a privileged system call", asked: words("ptrace|chroot|mount|unshare|ionice") },
  temporary: { what: "writing in /tmp", asked: /(?<![\w.}])\/tmp\// },
};
const SHOWS_REFUSAL =
  /not permitted|permission denied|EPERM|refused|gaierror|name resolution|not known|EAI_AGAIN|ENOTFOUND|fetch failed|UnknownHost|ConnectionError|URLError|EOFError/i;
/** The warden does not see this refusal, but a program could as easily bring it about as claim it. */
const UNWRITABLE = /(?:Read-only file system|EROFS|Permission denied|EACCES)[^/\n]{0,60}(\/(?:var\/)?tmp)\b/i;
/** The same in the words of shells and PHP, which go on after it. */
export const WARNS_UNWRITABLE = /(?<![\w.])\/tmp\/[^\n]{0,200}: (?:Read-only file system|Permission denied)/;

export class Witness {
  readonly refused = new Set<string>();
  /** A kill of a child process is seen by its parent alone, so a failure should be confirmed. */
  hadChildren = false;

  /** A second attempt is cached apart from the first. */
  constructor(readonly attempt = 1) {}

  note({ refused, hadChildren }: { refused: string[]; hadChildren: boolean }): void {
    for (const need of refused) this.refused.add(need);
    this.hadChildren ||= hadChildren;
  }
}

/** Runs a program under a witness, and once more if it fails after starting other processes. */
export async function confirmed<T>(
  run: (witness: Witness) => Promise<T>,
  hasFailed: (result: T) => boolean,
): Promise<{ result: T; refused: string[] }> {
  const [first, second] = [new Witness(1), new Witness(2)];
  const found = await run(first);
  const result = first.hadChildren && hasFailed(found) ? await run(second) : found;
  return { result, refused: [...new Set([...first.refused, ...second.refused])] };
}

/**
 * Why a failure says nothing of the program, if the sandbox refused it something. Either the refusal is the error that
 * it ended with, or the task calls for what was refused. A wrong answer after a needless call is still wrong.
 */
export function excuseFor(refused: Iterable<string>, failure: string, task: string): string | undefined {
  const folder = UNWRITABLE.exec(failure)?.[1];
  if (folder) return `The sandbox does not allow writing in ${folder}, which the code tried.`;
  const need = [...refused]
    .map((name) => NEEDS[name])
    .find((each) => each && (SHOWS_REFUSAL.test(failure) || each.asked.test(task)));
  return need && `The sandbox does not allow ${need.what}, which the code tried.`;
}
