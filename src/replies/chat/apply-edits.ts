/** Applies a reply's edits to its own drafts, or to the code that the task gave. */
import { PROGRAM_LINE } from "../chat-reply.js";
import { sideOf, withHunks } from "./apply-hunks.js";
import { type Edit, fileBlock, type Hunk, isBlock, isEdit, isSameFile, type Part } from "./parts.js";

/** Each is tried on every block. */
const MOST_EDITS = 200;
const NOT_MEANT =
  /\b(?:if you(?:['’]d| would| also)? (?:want|need|prefer|like|rather)|optionally|alternatively|a common (?:mistake|pitfall)|(?:do not|don['’]t|never) (?:do|write) this)\b[^.\n]*\.?$/i;
const DEFINITION =
  /^[ \t]*(?:(?:export|async|public|static) )*(?:def|class|function|func|const|[\w<>:]+) (\w+) ?(?:\(.*(?:[:{]|\) ?\{.*)|= ?\(.*|[:{])\s*$/gm;

/**
 * The parts as they are once every edit is made: the same array if none changes anything, and `undefined` if the
 * final code is not known. `given` is the task's own code.
 */
export function withEditsApplied(original: Part[], given: string[]): Part[] | undefined {
  const edits = original.filter(isEdit);
  if (edits.length > MOST_EDITS || edits.flatMap(({ hunks }) => hunks).length > MOST_EDITS) return undefined;
  const parts = [...original];
  let isChanged = false;
  for (const [at, edit] of original.entries()) {
    if (!isEdit(edit) || isAside(edit, parts, at)) continue;
    const drafts = parts.slice(0, at).flatMap((part, index) => (isDraftOf(edit, part) ? [index] : []));
    const edited = firstEdited(
      drafts.toReversed().map((index) => textOf(parts[index])),
      edit,
    );
    // The edit may only show how a later version came about.
    const isExact = edited?.index === 0 && edit.hunks.some(({ of }) => of);
    if (!isExact && drafts.slice(edited ? -1 - edited.index : 0).some((index) => holds(parts[index], edit)))
      continue;
    if (edited) {
      const index = drafts.at(-1 - edited.index) as number;
      const draft = parts[index];
      if (isBlock(draft)) [parts[index], parts[at]] = ["", { ...draft, body: edited.code }];
      else parts[index] = edited.code;
    } else {
      const body =
        (edit.hasHeader ? undefined : firstEdited(given, edit)?.code) ??
        newCode(edit, drafts.length, edits.length);
      if (body === undefined && isSuperseded(edit, parts, at)) continue;
      if (body === undefined) return undefined;
      parts[at] = fileBlock(edit.path, body);
    }
    isChanged = true;
  }
  return isChanged ? parts : original;
}

const textOf = (part: Part | undefined): string =>
  isBlock(part) ? part.body : typeof part === "string" ? part : "";
const squeezed = (lines: string[]): string =>
  lines
    .map((line) => line.replace(/\s+/g, ""))
    .filter(Boolean)
    .join("\n");

function isDraftOf({ path }: Edit, part: Part): boolean {
  if (!isBlock(part)) return typeof part === "string" && PROGRAM_LINE.test(part);
  return (
    !/^(?:ba)?sh$|^(?:console|shell|output)$/.test(part.tag) &&
    !(path && part.path && !isSameFile(path, part.path))
  );
}

function firstEdited(codes: string[], { hunks }: Edit): { code: string; index: number } | undefined {
  for (const [index, each] of codes.entries()) {
    const code = withHunks(each, hunks);
    if (code !== undefined) return { code, index };
  }
  return undefined;
}

/** Whether the code is already as the edit would leave it. */
function holds(part: Part | undefined, { hunks }: Edit): boolean {
  const code = `\n${squeezed(textOf(part).split("\n"))}\n`;
  const isMade = (hunk: Hunk): boolean => {
    const edge = hunk.of ? "" : "\n";
    const [old, fresh] = [squeezed(sideOf(hunk, "-")), squeezed(sideOf(hunk, "+"))];
    if (fresh === "") return !code.includes(edge + old + edge);
    return (
      code.includes(edge + fresh + edge) &&
      (old === "" || !code.replace(edge + fresh + edge, edge).includes(edge + old + edge))
    );
  };
  return code.trim() !== "" && hunks.length > 0 && hunks.every(isMade);
}

/** An edit that is no change to the program: one of a README, a warning, an option, or one whose result the reply shows in full. */
function isAside(edit: Edit, parts: Part[], at: number): boolean {
  const hasCode = parts.some(isBlock);
  if (hasCode && /\.(?:md|txt|json|toml|ya?ml|cfg|ini|xml|html|css)$/.test(edit.path ?? "")) return true;
  const lead = parts.slice(0, at).findLast((part) => part !== "");
  if (hasCode && typeof lead === "string" && NOT_MEANT.test(lead.trimEnd().slice(-200))) return true;
  const before = parts.slice(0, at);
  const isVersion = (part: Part): boolean => namesDefinedIn(before).size === 0 || redefines([part], before);
  return parts.slice(at + 1).some((part) => isBlock(part) && holds(part, edit) && isVersion(part));
}

/** A new file, or a whole function in place of one that the reply does not show. */
function newCode(
  { hunks: [hunk, ...others], path, hasHeader }: Edit,
  drafts: number,
  edits: number,
): string | undefined {
  if (!hunk || others.length > 0) return undefined;
  const code = sideOf(hunk, "+")
    .join("\n")
    .replace(/^ (?=\S)/gm, "");
  const isNew =
    sideOf(hunk, "-").length === 0 && (hunk.line ?? 1) === 1 && /^\S/.test(code.replace(/^\n+/, ""));
  if (isNew && (path !== undefined || drafts > 0)) return code;
  const isWhole =
    /^\S/.test(code) &&
    PROGRAM_LINE.test(code.split("\n", 1)[0] as string) &&
    /\n(?:(?: {1,4}|\t)return\b.*|\};?)\s*$/.test(code);
  return isWhole && !hasHeader && drafts === 0 && edits === 1 ? code : undefined;
}

/** A later block is the program, whatever became of the edit. */
function isSuperseded(edit: Edit, parts: Part[], at: number): boolean {
  const earlier = parts.slice(0, at);
  const later = parts.slice(at + 1).filter((part) => isBlock(part) && isDraftOf(edit, part));
  return namesDefinedIn(earlier).size === 0 ? namesDefinedIn(later).size > 0 : redefines(later, earlier);
}

/** Whether the later code defines something again, and so is a new version. */
export function redefines(later: Part[], earlier: Part[]): boolean {
  const names = namesDefinedIn(earlier);
  return [...namesDefinedIn(later)].some((name) => names.has(name));
}

function namesDefinedIn(parts: Part[]): Set<string> {
  const code = parts.filter(isBlock).map(({ body }) => body.replace(/^.{300,}$/gm, ""));
  return new Set(code.flatMap((text) => [...text.matchAll(DEFINITION)].map(([, name]) => name as string)));
}
