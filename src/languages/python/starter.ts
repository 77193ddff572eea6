/** Joins code to the starter code that stands before it. */
import { sourceOf } from "../../syntax/shape.js";
import { isPython } from "./lines.js";
import { syntax } from "./syntax.js";

const FUTURE = /^from __future__ import .*\n/gm;

/** Python wants imports from `__future__` before all else. */
export function withPrelude(prelude: string, code: string): string {
  return `${code.match(FUTURE)?.join("") ?? ""}${prelude}${code.replace(FUTURE, "")}`;
}

export function afterStarter(starter: string, code: string): string {
  const head = [starter, `${starter}\n    pass`].find((each) => isPython(sourceOf(each, syntax)));
  return head === undefined ? code : withPrelude(`${head}\n\n`, code);
}

export function joinCompletion(prompt: string, completion: string): string {
  const signature = [...prompt.matchAll(/^([ \t]*)(?:async )?def (\w+)/gm)].at(-1);
  if (!signature) return prompt + completion;
  const [, indent = "", name = ""] = signature;
  const owner = indent ? [...prompt.slice(0, signature.index).matchAll(/^class (\w+)/gm)].at(-1) : undefined;
  if (owner && new RegExp(`^class ${owner[1]}\\b`, "m").test(completion))
    return prompt.slice(0, owner.index) + completion;
  if (new RegExp(`^${indent}(async )?def ${name}\\b`, "m").test(completion))
    return prompt.slice(0, signature.index) + completion;

  const lastLine = prompt.slice(prompt.lastIndexOf("\n") + 1);
  const continuesLine = lastLine.trim() !== "" && !/("""|'''|:)$/.test(lastLine.trimEnd());
  if (continuesLine) return prompt + completion;
  const bodyIndent = /\n([ \t]+)("""|''')/.exec(prompt.slice(signature.index))?.[1] ?? `${indent}    `;
  return `${prompt.trimEnd()}\n${indentBody(completion.replace(/^([ \t]*\n)+/, ""), bodyIndent)}`;
}

/** Trimming a body strips its first line's indent; some tools strip every line's. */
function indentBody(body: string, indent: string): string {
  if (body.startsWith(indent) || body.startsWith("\t")) return body;
  const [first = "", ...rest] = body.split("\n");
  const statements = rest.filter((line) => line.trim() !== "");
  const depthOf = (line: string): number => line.search(/\S/);
  const blockIsShallow =
    first.trimEnd().endsWith(":") && statements[0] !== undefined && depthOf(statements[0]) <= indent.length;
  if (depthOf(first) === 0 && (blockIsShallow || statements.some((line) => /^return\b/.test(line)))) {
    return [first, ...rest].map((line) => line && indent + line).join("\n");
  }
  // A body that is evenly indented by less than the docstring is the model's own doing.
  if (depthOf(first) > 0 && statements.some((line) => depthOf(line) === depthOf(first))) return body;
  return indent + body.trimStart();
}
