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

/** Models also write "Sure: ```python", and close a fence at the end of the last line of code. */
export function withFencesOnOwnLines(text: string): string {
  return text.replace(/^([^`\n]*[^`\s])[ \t]*(```[\w+#]*)$/gm, "$1\n$2");
}
