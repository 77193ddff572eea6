import { escapeRegExp } from "../base/text.js";

const OPENS_AS_CODE =
  /^\s*(?:(?:def|async|class|import|from|package|using|use|func|fn|function|const|let|var|public|private|static|export) [\w*({]|#include|#!|\/[/*]|<\?php|"{3}|'{3}|@\w)/;
const ENDS_IN_FUNCTION = /^[ \t]*(?:async )?def \w+\(.*(?:\n(?:[ \t)].*)?){0,500}$(?![\s\S])/m;

/** Many files call a request in words their `prompt`. That is no part of the program. */
export function isStarterCode(prompt: string): boolean {
  if (/^```/m.test(prompt)) return false;
  return (
    OPENS_AS_CODE.test(prompt) ||
    /[{(=]$/.test(prompt.trimEnd()) ||
    ENDS_IN_FUNCTION.test(prompt.slice(-20_000))
  );
}

/** The whole program that starter code and its completion make, with the usual damage to completions undone. */
export function joinCompletion(prompt: string, completion: string, language: string | undefined): string {
  if (language === "python") return joinPython(prompt, completion);
  const usesBraces = openBraces(prompt).length > 0;
  const program = withoutRepeatedSignature(prompt, completion) + completion;
  return usesBraces ? program.trimEnd() + "\n}".repeat(openBraces(program).length) : program;
}

function joinPython(prompt: string, completion: string): string {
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

/** The prompt, cut where the completion starts to repeat its class or function. */
function withoutRepeatedSignature(prompt: string, completion: string): string {
  for (const brace of openBraces(prompt).slice(-5)) {
    const lineStart = prompt.lastIndexOf("\n", brace) + 1;
    const words = prompt.slice(lineStart, brace).match(/\w+|\S/g) ?? [];
    if (words.length < 2 || words.length > 200) continue;
    if (new RegExp(`${words.map(escapeRegExp).join("\\s*")}\\s*\\{`).test(completion))
      return prompt.slice(0, lineStart);
  }
  return prompt;
}

const BRACE_OR_SKIPPED =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.){0,2000}"?|'(?:[^'\\\n]|\\.){0,200}'|`[^`]*`?|(?<=[(,=] ?)\/(?:[^/\\\n]|\\.){1,200}\/|[{}]/g;

/** The positions of the braces that are never closed, leaving comments and strings aside. */
function openBraces(code: string): number[] {
  const open: number[] = [];
  for (const { 0: token, index } of code.matchAll(BRACE_OR_SKIPPED)) {
    if (token === "{") open.push(index);
    else if (token === "}") open.pop();
  }
  return open;
}
