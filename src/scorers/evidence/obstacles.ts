/** Tells code that is wrong from code that needs what is not here. */
import { escapeRegExp, shorten } from "../../base/text.js";
import type { Cause } from "../../records/score.js";
import type { Tools } from "../../sandbox/workbench.js";
import { SHOWN } from "./answers.js";
import type { Execution } from "./execute.js";
import type { Evidence } from "./findings.js";
import type { Conduct, Questions } from "./observations.js";

const UNRESOLVED =
  /NameError|ImportError|ReferenceError|cannot find symbol|does not exist|not declared|undeclared|does not name a type|has not been declared|undefined:|undefined reference/;
const BAD_SYNTAX = /\b(?:Syntax|Indentation|Tab)Error\b/;
const ACTS = /\bin[- ]place\b|\b(?:prints?|displays?)\b|\) outputs\b/i;
const COMPILED = ["java", "cpp", "go"];

export function obstructed(obstacle: Evidence["obstacle"], cause: Cause, reason: string): Evidence {
  return {
    probability: null,
    obstacle,
    cause,
    stage: "none",
    isRefuted: false,
    reason,
    facts: [],
    features: {},
  };
}

export interface Surroundings {
  /** From `libraryAdvice`. */
  missingLibrary?: string;
  language: string;
  questions: Questions;
  statement: string;
  /** The task's starter code shows all that the code may take for granted. */
  hasStarter: boolean;
}

/** What to do, if the program failed for want of a library. Only the machine that ran it can tell. */
export function libraryAdvice(
  { problem, outcomes }: Execution,
  { runner, language }: Tools,
): string | undefined {
  const errors = outcomes.flatMap((outcome) => ("error" in outcome ? [shorten(outcome.error, SHOWN)] : []));
  const library = (problem === undefined ? errors : [problem, ...errors])
    .map(runner.missingLibrary)
    .find(Boolean);
  if (library === undefined) return undefined;
  return language.libraries.names.includes(library)
    ? `${library} is not installed. Fetch it with: assize libraries`
    : `The code needs ${shorten(library, 60)}, which is not installed. Add it with --library PATH.`;
}

/** Why nothing can be concluded from what this program did. */
export function needOf(
  { inspection, problem, answers, met }: Conduct,
  around: Surroundings,
): string | undefined {
  const { missingLibrary, language, questions, statement, hasStarter } = around;
  if (met.length > 0 && met.every(Boolean)) return undefined;
  if (problem !== undefined && BAD_SYNTAX.test(problem)) return undefined;
  const faults = [problem, ...answers.map(({ failure, shown }) => failure && shown)].filter(
    (text) => text !== undefined,
  );
  if (missingLibrary !== undefined) return missingLibrary;
  if (inspection.outsideNeeds.length > 0 && (met.length === 0 || faults.length > 0))
    return `The code needs ${shorten(inspection.outsideNeeds.join(" and "), 200)}, which the sandbox does not offer.`;

  const returnsNothing =
    answers.length > 0 && answers.every(({ value, failure }) => value === null || failure);
  const isMeantTo = ACTS.test(statement) || (!hasStarter && met.length === 0);
  if (returnsNothing && answers[0]?.value === null && isMeantTo && !inspection.isStub)
    return "The code returns nothing, and what it prints or makes of its arguments is not compared.";

  // With neither examples nor starter code, it may well be a part of something larger.
  const mayBePart = !hasStarter && !questions.probes[0]?.expected;
  const isPromised = (name: string): boolean => {
    const word = escapeRegExp(name);
    return !hasStarter && new RegExp(`\`${word}\\b|\\b${word}\\(`).test(statement);
  };
  const name = inspection.undefinedNames
    .map(({ name }) => name)
    .find((each) => mayBePart || (isPromised(each) && faults.some((fault) => fault.includes(each))));
  if (name !== undefined)
    return `The code uses \`${shorten(name, 60)}\`, which is defined elsewhere, if at all.`;
  if (problem === undefined) return undefined;
  const isUndriven = questions.probes.length === 0 && !COMPILED.includes(language);
  return isUndriven || (mayBePart && UNRESOLVED.test(problem))
    ? `The code does not load on its own: ${shorten(problem, 300)}`
    : undefined;
}
