export interface Fence {
  /** The first word after the opening backticks, in lower case. */
  tag: string;
  body: string;
}

/** A chat reply as prose and fenced blocks, in order. A fence that never closes runs to the end. */
export function splitFences(text: string): (string | Fence)[] {
  const parts: (string | Fence)[] = [];
  let lines: string[] = [];
  let open: { indent: RegExp; marker: string; tag: string } | undefined;
  const flush = (): void => {
    parts.push(open ? { tag: open.tag, body: lines.join("\n") } : lines.join("\n"));
    lines = [];
  };
  for (const line of text.split("\n")) {
    const [, indent = "", marker, info = ""] = /^([ \t]*)(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/.exec(line) ?? [];
    if (marker && !open) {
      flush();
      open = {
        indent: new RegExp(`^[ \\t]{0,${indent.length}}`),
        marker,
        tag: (/[\w+#-]+/.exec(info)?.[0] ?? "").toLowerCase(),
      };
    } else if (
      open &&
      marker?.startsWith(open.marker) &&
      info.trim() === "" &&
      line.replace(open.indent, "").search(/\S/) < 4
    ) {
      flush();
      open = undefined;
    } else lines.push(open ? line.replace(open.indent, "") : line);
  }
  flush();
  return parts;
}

/** Wraps text in a fence that is longer than any run of backticks in it, so nothing inside can close it. */
export function fence(text: string, tag = ""): string {
  let length = 3;
  for (const [run] of text.matchAll(/`{3,}/g)) length = Math.max(length, run.length + 1);
  const marker = "`".repeat(length);
  return `${marker}${/^[\w+#-]*$/.test(tag) ? tag : ""}\n${text.replace(/^\n+/, "").trimEnd()}\n${marker}`;
}

const MOST_TAGS = 50;
const TAG = "(?:think|thinking|thought|reasoning)";
const OPENING = new RegExp(`^(?:<${TAG}>|\\[THINK\\])`, "i");
const CLOSING = new RegExp(`</${TAG}>|\\[/THINK\\]`, "gi");

/** The answer that follows a model's inline reasoning. Reasoning that never ends leaves no answer. */
export function afterReasoning(text: string): string {
  let answer = text;
  for (let blocks = 0; blocks < MOST_TAGS; blocks++) {
    const isOpen = OPENING.test(answer.trimStart());
    // The first block may have been opened by the prompt's template.
    const closings = isOpen || blocks === 0 ? [...answer.matchAll(CLOSING)].slice(0, MOST_TAGS) : [];
    const closing =
      closings.find((tag) => !isQuoted(answer, tag, isOpen)) ?? (isOpen ? closings[0] : undefined);
    if (!closing) return isOpen ? "" : answer;
    answer = answer.slice(closing.index + closing[0].length);
  }
  return answer;
}

/** A tag in quotes is being talked about, or is a string in a program or in a JSON answer. */
function isQuoted(text: string, { index, 0: tag }: RegExpExecArray, isOpen: boolean): boolean {
  if (/["'`]/.test(text[index + tag.length] ?? "") && text[index + tag.length + 1] !== "`") return true;
  if (isOpen) return false;
  const line = text.slice(text.lastIndexOf("\n", index) + 1, index).replace(/\\./g, "");
  const isInFence = (text.slice(0, index).match(/^[ \t]*```/gm)?.length ?? 0) % 2 === 1;
  return line.trim() !== "" && (isInFence || /#|\/\//.test(line) || line.split('"').length % 2 === 0);
}
