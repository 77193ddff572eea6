/** A new user, who is not root and has an empty home. */
import { execFile, execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const NOBODY = 65534;
const isRoot = process.getuid() === 0;
/** What `npm test` and the developer have set for themselves. */
const PERSONAL = /^(npm_|XDG_|ASSIZE_(HOME|CACHE_DIR)$|INIT_CWD$)/i;

export function newUser(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !PERSONAL.test(name));
  const npmSetting = (name) => execFileSync("npm", ["config", "get", name], { encoding: "utf8" }).trim();
  const env = {
    ...Object.fromEntries(inherited),
    // Root's own settings are out of reach. Anyone else keeps theirs, and their cache.
    ...(isRoot ? { HOME: home, npm_config_registry: npmSetting("registry") } : {}),
    ASSIZE_HOME: join(home, "assize home"),
    ASSIZE_CACHE_DIR: join(home, "assize cache"),
  };
  if (isRoot) chownSync(home, NOBODY, NOBODY);
  // Inside bubblewrap even root needs the right to read what is installed here.
  chmodSync(home, 0o755);

  return {
    folder(name) {
      const path = join(home, name);
      mkdirSync(path);
      if (isRoot) chownSync(path, NOBODY, NOBODY);
      return path;
    },

    /** Gives the standard output, and rejects unless the status is 0. */
    async run(cwd, program, ...args) {
      const account = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
      return (await promisify(execFile)(program, args, { cwd, env, ...account })).stdout;
    },
  };
}
