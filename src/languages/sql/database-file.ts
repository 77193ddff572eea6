import { closeSync, openSync, readSync, statSync } from "node:fs";

const HEADER = Buffer.from("SQLite format 3\0");

export function holdsDatabase(path: string): boolean {
  if (!statSync(path).isFile()) return false;
  const start = Buffer.alloc(HEADER.length);
  const file = openSync(path, "r");
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return start.equals(HEADER);
}
