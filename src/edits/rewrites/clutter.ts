/** Edits that add something needless. */

import { type Random, shuffled } from "../../stats/random.js";
import { isBareString, isSimple, listAllStatements, listFunctions } from "../../syntax/functions.js";
import { namedChildren } from "../../syntax/nodes.js";
import { is, listNodes } from "../../syntax/program.js";
import {
  endsLine,
  insertAfter,
  insertBefore,
  type Splice,
  standsAlone,
  startsLine,
  withComments,
} from "../../syntax/splice.js";
import type { Site } from "../edit.js";
import { freshName, isFresh, styledName } from "../names.js";
import type { Program } from "../program.js";
import { quoted } from "../sites.js";
import { findEmptyResult } from "../types.js";
import { ifLines, returnLine } from "../writing.js";

const COUNTERS = ["attempts", "last_index", "max_seen", "step_count", "start_offset"];

export function unusedVariable(program: Program, random: Random): Site[] {
  // A jump may not pass a declaration.
  if (listNodes(program, "goto").length > 0) return [];
  return listFunctions(program)
    .flatMap(({ statements }) => statements)
    .filter((statement) => standsAlone(program, statement))
    .map((statement) => {
      const name = freshName(
        program,
        shuffled(COUNTERS, random).map((each) => styledName(program, each)),
      );
      const { counter, discard } = program.rules.writing;
      const lines = discard ? [counter(name), discard(name)] : [counter(name)];
      return {
        change: `\`${name}\` is declared and never used`,
        splices: [insertBefore(program, withComments(program, statement), lines)],
      };
    });
}

export function unusedImport(program: Program): Site[] {
  const top = namedChildren(program.root);
  const first = top.find((node) => !is(node, "preamble") && !isBareString(node));
  if (!first || !startsLine(program, first)) return [];
  const above = (line: string): Splice =>
    insertBefore(program, withComments(program, first), is(first, "import") ? [line] : [line, ""]);
  return program.rules.writing
    .idleImports(program, (name) => isFresh(program, name))
    .map((line) => ({
      change: `${quoted(line)} is added and never used`,
      splices: [above(line)],
    }));
}

export function unreachableStatement(program: Program): Site[] {
  return listAllStatements(program).flatMap((statement) => {
    if (!is(statement, "return") || !standsAlone(program, statement) || !endsLine(program, statement))
      return [];
    const value = findEmptyResult(program, statement);
    if (!value) return [];
    const line = returnLine(program, value);
    // A compiler that refuses a statement after a return allows `if (false)`.
    const splice = program.rules.flow.refusesUnreachable
      ? insertBefore(program, statement, ifLines(program, program.rules.writing.false, [line]))
      : insertAfter(program, statement, [line]);
    return [{ change: `${quoted(line)} is added where it cannot be reached`, splices: [splice] }];
  });
}

export function commentedOutCode(program: Program): Site[] {
  return listAllStatements(program)
    .filter(
      (statement) =>
        isSimple(statement) &&
        standsAlone(program, statement) &&
        statement.children.some(({ named }) => named),
    )
    .map((statement) => ({
      change: `A copy of ${quoted(statement.text)} is left in a comment`,
      splices: [insertBefore(program, statement, [`${program.syntax.lineComment} ${statement.text}`])],
    }));
}
