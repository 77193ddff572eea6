import { statSync } from "node:fs";

/** 0 for a file that is missing. */
export const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
