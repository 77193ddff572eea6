/** Edits that add something needless. */

import type { Dialect } from "../../languages/dialect.js";
import { type Random, shuffled } from "../../stats/random.js";
import { namedChildren } from "../../syntax/nodes.js";
import type { Site, Splice } from "../edit.js";
import { functionAround, functionsOf, isBareString, isSimple, statementsOf } from "../functions.js";
import { wordSet } from "../grammar.js";
import { freshName, isFresh, styledName } from "../names.js";
import { quoted } from "../sites.js";
import {
  endsLine,
  ifLines,
  insertAfter,
  insertBefore,
  standsAlone,
  startsLine,
  withComments,
} from "../splice.js";
import { type Node, nodesOf, type Program } from "../tree.js";
import { isTyped, resultTypeOf, zeroOf } from "../types.js";

const COUNTERS = ["attempts", "last_index", "max_seen", "step_count", "start_offset"];

export function unusedVariable(program: Program, random: Random): Site[] {
  // A jump may not pass a declaration.
  if (nodesOf(program, "goto_statement").length > 0) return [];
  return functionsOf(program)
    .flatMap(({ statements }) => statements)
    .filter(
      (statement) => standsAlone(program, statement) && statement.type !== "explicit_constructor_invocation",
    )
    .map((statement) => {
      const name = freshName(
        program,
        shuffled(COUNTERS, random).map((each) => styledName(program, each)),
      );
      const declarations: Record<Dialect, string[]> = {
        python: [`${name} = 0`],
        javascript: [`let ${name} = 0;`],
        java: [`int ${name} = 0;`],
        cpp: [`int ${name} = 0;`],
        go: [`${name} := 0`, `_ = ${name}`],
      };
      return {
        change: `\`${name}\` is declared and never used`,
        splices: [insertBefore(program, withComments(program, statement), declarations[program.dialect])],
      };
    });
}

const IMPORTS = wordSet("import_statement import_from_statement import_declaration preproc_include");
const PREAMBLE = wordSet("package_declaration package_clause future_import_statement hash_bang_line");

function importLines(program: Program): string[] {
  const fresh = (names: string[]) =>
    names.filter((name) => isFresh(program, name.split(".").at(-1) as string));
  const isModule =
    program.language === "typescript" ||
    nodesOf(program, wordSet("import_statement export_statement")).length > 0;
  switch (program.dialect) {
    case "python":
      return fresh(["os", "sys", "json", "time"]).map((name) => `import ${name}`);
    case "javascript":
      return fresh(["os", "util", "path"]).map((name) =>
        isModule ? `import * as ${name} from "${name}";` : `const ${name} = require("${name}");`,
      );
    case "java":
      return fresh(["java.io.File", "java.time.Duration", "java.nio.file.Paths"]).map(
        (name) => `import ${name};`,
      );
    case "cpp": {
      const headers =
        program.language === "c" ? ["stdarg.h", "iso646.h"] : fresh(["deque", "bitset", "forward_list"]);
      return headers.filter((name) => !program.source.includes(name)).map((name) => `#include <${name}>`);
    }
    case "go":
      return fresh(["os", "bufio", "errors"]).map((name) => `import _ "${name}"`);
  }
}

export function unusedImport(program: Program): Site[] {
  const top = namedChildren(program.root);
  const first = top.find((node) => !PREAMBLE.has(node.type) && !isBareString(node));
  if (!first || !startsLine(program, first)) return [];
  const above = (line: string): Splice =>
    insertBefore(program, withComments(program, first), IMPORTS.has(first.type) ? [line] : [line, ""]);
  return importLines(program).map((line) => ({
    change: `${quoted(line)} is added and never used`,
    splices: [above(line)],
  }));
}

export function unreachableStatement(program: Program): Site[] {
  return statementsOf(program).flatMap((statement) => {
    if (
      statement.type !== "return_statement" ||
      !standsAlone(program, statement) ||
      !endsLine(program, statement)
    )
      return [];
    const nothing = program.dialect === "python" ? "None" : "null";
    const value = isTyped(program)
      ? zeroOf(program, resultTypeOf(functionAround(program, statement) as Node))
      : nothing;
    if (!value) return [];
    const line = `return ${value}${program.grammar.end}`;
    // Java refuses a statement after a return, but allows `if (false)`.
    const splice =
      program.dialect === "java"
        ? insertBefore(program, statement, ifLines(program, "false", [line]))
        : insertAfter(program, statement, [line]);
    return [{ change: `${quoted(line)} is added where it cannot be reached`, splices: [splice] }];
  });
}

export function commentedOutCode(program: Program): Site[] {
  return statementsOf(program)
    .filter(
      (statement) =>
        isSimple(statement) &&
        standsAlone(program, statement) &&
        statement.children.some(({ named }) => named),
    )
    .map((statement) => ({
      change: `A copy of ${quoted(statement.text)} is left in a comment`,
      splices: [insertBefore(program, statement, [`${program.grammar.comment} ${statement.text}`])],
    }));
}
