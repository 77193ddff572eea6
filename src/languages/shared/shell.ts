import { existsSync } from "node:fs";

/** For shell lines in the sandbox. There a signal can interrupt a fork, and Debian's `sh` then gives up its pipeline. */
export const SHELL: string = existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh";
