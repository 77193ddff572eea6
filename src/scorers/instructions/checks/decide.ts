/** Decides a rule on an answer's syntax, or abstains. docs/instructions.md gives the readings. */
import { shorten } from "../../../base/text.js";
import type { Decision, Rule } from "../rule.js";
import type { Answer } from "./answer.js";
import { checkBannedFunctions, checkLibraryFunction } from "./calls.js";
import { checkDefines, checkPackage } from "./definitions.js";
import { type Finding, open, type Program } from "./finding.js";
import { checkImports } from "./imports.js";
import { checkInstance } from "./instance.js";
import { checkLanguage } from "./language.js";
import { checkCount, checkFunctionSize, checkLineCount, checkLineLength } from "./limits.js";
import { checkImplements, checkMembers } from "./members.js";
import { checkNaming } from "./naming.js";
import { underProviso } from "./proviso.js";
import { checkSearch, type Found } from "./search.js";
import { checkParameters, checkReturns } from "./signatures.js";
import { checkDataStructure, checkGlobals, checkKeyword, checkStatement } from "./usage.js";
import { checkVariableValue } from "./variable-value.js";
import { checkVariableConstant, checkVariableGlobal, checkVariableType } from "./variables.js";

const LONGEST_SOURCE = 200;
const LONGEST_REASON = 400;

/** `found` is what `search` gave for these rules. */
export function decide(rule: Rule, answer: Answer, found: Found = new Map()): Decision {
  const plain = find(rule, answer, found);
  const { passed, line, offences, doubts, ...finding } = rule.proviso
    ? underProviso(plain, rule.proviso, answer, rule.kind !== "imports")
    : plain;
  const reason = shorten(finding.reason, LONGEST_REASON);
  const source = line === undefined ? undefined : answer.lines[line - 1];
  return source === undefined
    ? { passed, reason }
    : { passed, reason, line, source: sourceOf(source), offences, doubts };
}

export function sourceOf(line: string): string {
  return shorten(line.trim(), LONGEST_SOURCE);
}

function find(rule: Rule, answer: Answer, found: Found): Finding {
  const { form, outlined, gap } = answer;
  if (form === "missing") return { passed: false, reason: "There is no answer." };
  if (form === "diff") return open("The answer is a diff, which shows only part of the program.");
  if (rule.kind === "unread") return open(`No rule of syntax says "${rule.words}".`);
  if (rule.kind === "language") return checkLanguage(rule, answer);
  if (rule.kind === "max-line-length") return checkLineLength(rule, answer);
  if (rule.kind === "max-lines") return checkLineCount(rule, answer);
  if (form === "prose" && !answer.mayHideCode)
    return needsCode(rule)
      ? { passed: false, reason: "The answer has no code." }
      : open("The answer has no code.");
  if (rule.kind === "search") return checkSearch(rule, answer, found);
  if (!outlined) return open(`${gap}.`);

  const finding = findInProgram(rule, outlined);
  if (gap === undefined || finding.isWitnessed) return finding;
  const code = answer.program.map(({ text }) => text.toLowerCase()).join("\n");
  return finding.lacking?.every((word) => !code.includes(word.toLowerCase())) ? finding : open(`${gap}.`);
}

/** Whether an answer with no code meets a ban or a limit is a matter of judgment. */
function needsCode(rule: Rule): boolean {
  if (rule.kind === "search") return rule.isRequired === true;
  if (rule.kind === "variable-global" || rule.kind === "variable-constant") return true;
  return "wanted" in rule ? rule.wanted : "name" in rule;
}

type TreeRule = Exclude<Rule, { kind: "language" | "max-line-length" | "max-lines" | "search" | "unread" }>;

const CHECKS: { [Each in TreeRule as Each["kind"]]: (rule: Each, program: Program) => Finding } = {
  globals: checkGlobals,
  "max-parameters": checkFunctionSize,
  "max-function-lines": checkFunctionSize,
  "max-functions": checkCount,
  "max-classes": checkCount,
  keyword: checkKeyword,
  "data-structure": checkDataStructure,
  statement: checkStatement,
  defines: checkDefines,
  naming: checkNaming,
  "variable-type": checkVariableType,
  "variable-global": checkVariableGlobal,
  "variable-value": checkVariableValue,
  "variable-constant": checkVariableConstant,
  "banned-functions": checkBannedFunctions,
  package: checkPackage,
  imports: checkImports,
  "library-function": checkLibraryFunction,
  instance: checkInstance,
  members: checkMembers,
  implements: checkImplements,
  parameters: checkParameters,
  returns: checkReturns,
};

function findInProgram(rule: TreeRule, program: Program): Finding {
  const check = CHECKS[rule.kind] as (rule: TreeRule, program: Program) => Finding;
  return check(rule, program);
}
