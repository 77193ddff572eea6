/** What a tool's arguments, a structured reply or a shell command do to files. Tools are known by their arguments, not their names. */
import { isRecord } from "../../base/text.js";
import { guessLanguage, knownLanguage, languageOfPath } from "../../languages/guess.js";
import { PROGRAM_LINE } from "../chat-reply.js";
import { memberOf, parseLoosely } from "./loose-json.js";
import { type Edit, fileBlock, isEdit, type Part, partsOf } from "./parts.js";
import { diffEdits, EDIT_SIGN, replacementsIn, replacing } from "./read-edits.js";

const KEYS = {
  path: ["path", "file path", "file name", "file", "target file", "relative path", "absolute path"],
  code: [
    "file text",
    "file content",
    "code content",
    "new content",
    "source code",
    "final code",
    "code",
    "contents",
    "content",
    "solution",
    "source",
    "program",
    "implementation",
    "script",
    "completion",
    "final answer",
    "answer",
    "response",
    "python", // not a language, but a key that tools use
    "text",
  ],
  old: ["old string", "old str", "old text", "old code", "search", "find", "old"],
  new: ["new string", "new str", "new text", "new code", "replace", "replacement", "new", "insert text"],
  patch: ["patch", "diff", "unified diff", "input"],
  command: ["command", "cmd"],
};
const THOUGHT_KEY = /reason|think|thought|draft|analysis|explanation|example|test|usage/i;
const MOST_DEPTH = 8;

export function actionsOf(value: unknown, outerPath?: string, depth = 0): Part[] {
  if (depth > MOST_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => actionsOf(item, outerPath, depth + 1));
  if (!isRecord(value)) return [];
  const text = (keys: string[]): string | undefined =>
    keys
      .map((key) => memberOf(value, [key]))
      .find((each) => typeof each === "string")
      ?.replace(/\r\n/g, "\n");
  const named = text(["name"]);
  const path = text(KEYS.path)?.trim() ?? (named && languageOfPath(named) ? named : outerPath);
  const [old, replacement, patch] = [text(KEYS.old), text(KEYS.new), text(KEYS.patch)];

  if (old !== undefined && (replacement !== undefined || /str_replace/.test(text(KEYS.command) ?? ""))) {
    const isAll = /^true$/i.test(String(memberOf(value, ["replace all"])));
    return [{ path, hunks: [replacing(old, replacement ?? "", isAll ? "all" : undefined)] }];
  }
  const after = Number(memberOf(value, ["insert line"]));
  if (replacement !== undefined && after >= 0)
    return [{ path, hunks: [{ ...replacing("", replacement), line: after + 1 }] }];
  if (patch !== undefined && EDIT_SIGN.test(patch)) return editsOf(patch, path);
  // Such an edit needs another model, or a history, to be applied.
  if (
    memberOf(value, ["code edit", "start line"]) !== undefined &&
    (text(["code edit"]) ?? replacement ?? text(KEYS.code)) !== undefined
  )
    return [{ path, hunks: [] }];
  if (text(KEYS.command) === "undo_edit") return [{ path, hunks: [] }];

  const command = [memberOf(value, KEYS.command)].flat().filter((word) => typeof word === "string");
  const ofCommand =
    command[0] === "apply_patch" ? editsOf(command[1] ?? "", path) : shellActions(command.at(-1) ?? "");
  if (ofCommand.length > 0) return ofCommand;
  const lines = memberOf(value, ["code", "lines"]);
  const code =
    Array.isArray(lines) && lines.every((line) => typeof line === "string")
      ? lines.join("\n")
      : text(KEYS.code);
  if (code !== undefined && (path !== undefined || isCode(code)))
    return codeParts(code, path, text(["language", "lang"]));

  return Object.entries(value).flatMap(([key, inner]) => {
    if (typeof inner !== "string") return THOUGHT_KEY.test(key) ? [] : actionsOf(inner, path, depth + 1);
    if (languageOfPath(key)) return codeParts(inner, key);
    // OpenAI gives a call's arguments as JSON in a string.
    if (/^(?:arguments|input|parameters|args|action_input)$/.test(key))
      return inner.startsWith("*** Begin Patch")
        ? editsOf(inner, path)
        : actionsOf(parseLoosely(inner) ?? { code: inner }, path, depth + 1);
    return /code$|solution$/i.test(key) &&
      !THOUGHT_KEY.test(key) &&
      !/old|original|buggy/i.test(key) &&
      isCode(inner)
      ? codeParts(inner, path)
      : [];
  });
}

function isCode(text: string): boolean {
  return (
    PROGRAM_LINE.test(text) ||
    /^```|^[ \t]*return\b|^SELECT /m.test(text) ||
    (guessLanguage(text) !== undefined && /[;{})]\s*$/.test(text))
  );
}

function codeParts(code: string, path: string | undefined, language?: string): Part[] {
  const isReply =
    /^\s*```/.test(code) ||
    (path === undefined && /^```/m.test(code) && !PROGRAM_LINE.test(code.slice(0, code.indexOf("```"))));
  if (isReply && (path === undefined || languageOfPath(path)))
    return partsOf(code).map((part) =>
      typeof part === "string" ? part : { ...part, path: path ?? part.path },
    );
  return [fileBlock(path, code, knownLanguage(language) ?? "")];
}

function editsOf(patch: string, path: string | undefined): Edit[] {
  const replacements = replacementsIn(patch, path).filter(isEdit);
  return replacements.length > 0 ? replacements : diffEdits(patch, path);
}

const HERE_DOCUMENT = /(?<!<)<<-? ?\\?["']?([A-Za-z_]\w*)["']?/;
const TARGET = /(?:(?<![\d&>])(>>?) ?|\btee (-a )?)["']?([\w./@~-]+\.\w+)/;
const EDITS_IN_PLACE = /\b(?:sed|perl) (?:-\w+ )*-\w*i\b.*\s["']?([\w./-]+\.\w+)["']?\s*(?:$|[&;|])/;
const SUBSTITUTION =
  /\bsed -i (?:'' |-e )?(['"])s([/|#])((?:(?!\2)[^\\.*[^$]|\\[.*[\]/])+)\2((?:(?!\2)[^\\&$])*)\2(g?)\1 \S+\s*(?:$|[&;|])/;

/** The files that a script writes with here-documents, and the edits that it makes. */
export function shellActions(script: string): Part[] {
  const parts: Part[] = [];
  const lines = script.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const line = (lines[at] as string).slice(0, 1000);
    const mark = HERE_DOCUMENT.exec(line)?.[1];
    const edited = EDITS_IN_PLACE.exec(line)?.[1];
    if (edited) {
      // Only a substitution of plain text is followed.
      const [, , , old, replacement = "", all] = SUBSTITUTION.exec(line) ?? [];
      const hunks = old ? [replacing(old.replace(/\\(.)/g, "$1"), replacement, all ? "all" : undefined)] : [];
      parts.push({ path: edited, hunks });
    }
    if (!mark) continue;
    const start = at + 1;
    do at++;
    while (at < lines.length && lines[at]?.trim() !== mark);
    const body = lines.slice(start, at).join("\n");
    const [, arrow, appends, path] = TARGET.exec(line) ?? [];
    if (/\b(?:apply_patch|git apply|patch)\b(?!\.)/.test(line) && !path)
      parts.push(...editsOf(body, undefined));
    else if (path)
      parts.push({ ...fileBlock(path, body), ...((arrow === ">>" || appends) && { path: undefined }) });
  }
  return parts;
}
