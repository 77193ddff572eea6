/** Finds where the top-level statements of JavaScript, Java, C++ and Go end. */
import type { Dialect } from "../../languages/dialect.js";
import { outlineOf, type Source, sliceOf } from "../../syntax/shape.js";
import { MOST_STATEMENTS } from "./statement.js";

const GOES_ON_AFTER_BRACE = /\s*(?:[;,.{(=]|(?:else|catch|finally|while)\b)/y;
const GOES_ON_NEXT_LINE = /\s*(?:[.?:,{=|&*<>]|[-+] |(?:else|catch|finally|extends|implements)\b)/y;
const UNFINISHED_LINE =
  /(?:[=,.?:|&*/<]|=>|[^-+][-+]|\belse)$|^(?:(?:\} ?)?else )?(?:if|for|while) ?\(\s*\)$|^@/;
const CPP_TYPE = /^(?:template\s*<[^{]{0,300}>\s*)?(?:struct|class|union|enum|typedef)\b[^(]*$/;
const DIRECTIVE = /#(?:.*\\\n)*.*|(?:public|private|protected)\s*:(?!:)/y;

export function splitStatements(source: Source, dialect: Dialect): Source[] {
  const outline = outlineOf(source.shape);
  const pieces: Source[] = [];
  const nextCode = /\S/g;
  let start = 0;
  for (let code = nextCode.exec(outline); code; code = nextCode.exec(outline)) {
    let end = pieces.length < MOST_STATEMENTS ? endOfStatement(outline, code.index, dialect) : outline.length;
    // A comment at the end of the line belongs to it.
    const restOfLine = / *(?=\n|$)/y;
    restOfLine.lastIndex = end;
    if (restOfLine.test(outline) && !source.text.slice(end, restOfLine.lastIndex).includes("/*"))
      end = restOfLine.lastIndex;
    pieces.push(sliceOf(source, start, end));
    start = nextCode.lastIndex = end;
  }
  return pieces;
}

function endOfStatement(outline: string, start: number, dialect: Dialect): number {
  const matchesAt = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(outline);
  };
  if (dialect === "cpp" && matchesAt(DIRECTIVE, start)) return DIRECTIVE.lastIndex;
  if (outline[start] === "}") return start + 1;
  const needsSemicolons = dialect === "java" || dialect === "cpp";
  const stops = needsSemicolons ? /[;}]/g : /;|\n\s*/g;
  stops.lastIndex = start;
  let lineStart = start;
  for (let stop = stops.exec(outline); stop; stop = stops.exec(outline)) {
    if (stop[0] === ";") return stop.index + 1;
    if (needsSemicolons) {
      const head = outline.slice(start, start + 500).split("{")[0] ?? "";
      const awaitsSemicolon = dialect === "cpp" && CPP_TYPE.test(head);
      if (!awaitsSemicolon && !matchesAt(GOES_ON_AFTER_BRACE, stop.index + 1)) return stop.index + 1;
    } else {
      const line = outline.slice(lineStart, stop.index).trim();
      if (!UNFINISHED_LINE.test(line) && !matchesAt(GOES_ON_NEXT_LINE, stops.lastIndex)) return stop.index;
      lineStart = stops.lastIndex;
    }
  }
  return outline.length;
}
