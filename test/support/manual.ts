/** The pages of the manual, and their fenced blocks. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.js";

const FENCED = /^(`{3,})(\w*)\n(.*?)^\1$/gms;

/** The paths of a folder's Markdown files, from the root. */
export const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

export const blocksOf = (page) =>
  [...readPage(page).matchAll(FENCED)].map(([, , language, text]) => ({ language, text }));

export const proseOf = (page) => readPage(page).replace(FENCED, "");
