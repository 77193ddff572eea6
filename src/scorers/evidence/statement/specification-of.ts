/** Reads a task's statement and starter code. It never looks at tests, a reference or a label. */

import { describeTask } from "../../../datasets/list.js";
import type { Language } from "../../../languages/language.js";
import { maskIn } from "../../../languages/mask.js";
import { type Sample, statementOf } from "../../../records/sample.js";
import { isStarterCode } from "../../../replies/completion.js";
import { exactLiteral } from "../../../values/show-value.js";
import { UNKNOWN } from "../../../values/type.js";
import type { Value } from "../../../values/value.js";
import type { Specification } from "../specification.js";
import { isBugReport } from "./bug-report.js";
import { callExamples, type Subject, tellsUndefined } from "./call-examples.js";
import { functionOfExamples, functionOfSamples, functionOfTask } from "./find-function.js";
import { inputExamples } from "./input-examples.js";
import { MOST_CHARACTERS, plainText } from "./plain-text.js";
import { findPlaces, showPlaces, unreadInputs } from "./unread.js";

/** Enough for a majority. */
const MOST_VOTERS = 25;
/** Statements write these as lists, which the code does not take. */
const LINKED_NODES =
  /\b(?:List|Tree)Node\b|\b(?:root|head) of (?:a|an|the|two) [\w -]{0,30}(?:tree|linked list)/i;
const DATE_OBJECTS = /\bDates?\b(?! strings?)|\b(?:date|datetime) (?:objects?|instances?)|\bdatetime\.\w/;
const A_DATE = /\d{4}-\d\d-\d\d/;
const DOCSTRING = /"""[\s\S]{0,5000}?"""|\/\*\*[\s\S]{0,5000}?\*\//g;

/** The samples are those of one task in one language. */
export async function specificationOf(samples: Sample[], language: Language): Promise<Specification> {
  const [first] = samples;
  if (!first) return { conventions: {}, form: "none" };
  const voters = samples.slice(0, MOST_VOTERS);
  const statement = statementOf(first);
  const text = respelled(plainText(statement), language);
  const codes = voters.map(({ code }) => withoutComments(code.slice(0, MOST_CHARACTERS), language));
  const mostly = (pattern: RegExp): boolean =>
    2 * codes.filter((code) => pattern.test(code)).length >= codes.length;
  const isLeetCode =
    mostly(/^class Solution(?:\(object\))?:/m) ||
    (/^Example ?\d*:?\s+Input:/m.test(text) && (mostly(/\bclass Solution\b/) || /^Constraints:/m.test(text)));
  const facts = describeTask(first.task_id);
  const conventions = facts?.conventions ?? (isLeetCode ? { isContest: true } : {});

  const asked = functionOfTask(voters, language);
  const offered = asked && !asked.declaration.isShown ? undefined : functionOfSamples(voters, language, text);
  const isExercise = facts !== undefined || isLeetCode || isStarterCode(first.prompt ?? "");
  const subject =
    asked && offered && !isExercise
      ? toBeWritten(asked, offered, text)
      : (asked ?? offered ?? functionOfExamples(text, language));
  const isReport = isBugReport(text, { isShown: subject?.declaration.isShown, hasStarter: isExercise });
  const setting = {
    isExercise: isExercise || isStarterCode(statement),
    isTranslated: facts?.isTranslated ?? false,
    documented: isReport
      ? (statement.slice(0, MOST_CHARACTERS).match(DOCSTRING) ?? []).join("\n")
      : undefined,
  };
  const calls = subject && callsOf({ ...subject, ...setting }, text, conventions);
  const hasResults = calls?.form === "calls" && calls.examples.some(({ expected }) => expected !== undefined);
  const { examples, isMarked } = inputExamples(statement);
  // Of a language that does not say how it reads input, only a script can be tried.
  const readsInput = language.signatures
    ? mostly(language.signatures.readsInput) || mostly(/\/dev\/stdin/)
    : true;
  const isScript = asked
    ? readsInput && examples.length > 0 && !hasResults
    : readsInput
      ? !hasResults || (examples.length > 0 && !examples.some(({ input }) => /^\s*\w+ ?= /.test(input)))
      : isMarked && !hasResults;
  if (isScript)
    return {
      conventions: { isContest: true },
      form: "stdin",
      examples,
      unread: unreadInputs(text, examples),
    };
  if (calls?.form === "calls") return calls;
  return {
    conventions,
    form: "none",
    unread: showPlaces(findPlaces(text, subject && [subject.declaration.name])),
  };
}

function respelled(text: string, { signatures }: Language): string {
  return (signatures?.respellings ?? []).reduce(
    (sofar, [pattern, replacement]) => sofar.replace(pattern, replacement),
    text,
  );
}

/** Code that a request shows may be only its context, or about to get more parameters. */
function toBeWritten(shown: Subject, offered: Subject, text: string): Subject {
  const [old, own] = [shown.declaration, offered.declaration];
  if (old.name === own.name)
    return own.parameters.length > old.parameters.length
      ? { ...shown, declaration: { ...own, isShown: true } }
      : shown;
  const hasResults = (subject: Subject): boolean =>
    callExamples(text, subject).examples.some(({ expected }) => expected !== undefined);
  return own.isNamed && !hasResults(shown) && hasResults(offered) ? offered : shown;
}

function callsOf(subject: Subject, text: string, conventions: Specification["conventions"]): Specification {
  const { name, parameters, returns, required, takesValues, isNamed, isStated, isShown } =
    subject.declaration;
  const takesNodes = LINKED_NODES.test(text) && parameters.some(({ type }) => type.kind === "unknown");
  if (!takesValues || takesNodes) return { conventions, form: "none" };
  const { examples, places } = callExamples(text, subject);
  const takesDates = (args: Value[]): boolean =>
    args.some((each, at) => parameters[at]?.type.kind === "unknown" && A_DATE.test(exactLiteral(each)));
  if (DATE_OBJECTS.test(text) && examples.some(({ args }) => takesDates(args)))
    return { conventions, form: "none" };
  // New inputs keep to the arguments that the examples use.
  const shown = Math.max(0, ...examples.map(({ args }) => args.length));
  const length =
    examples.length > 0 ? shown : subject.language.signatures?.arityIsLoose ? parameters.length : required;
  const used = Array.from(
    { length },
    (_, at) => parameters[at] ?? { name: `argument${at + 1}`, type: UNKNOWN },
  );
  const signature = { name, parameters: used, returns, isNamed, isStated, isShown };
  return {
    conventions,
    form: "calls",
    signature,
    examples,
    // A bug report also shows results that are not wanted.
    unread:
      subject.documented === undefined
        ? showPlaces(findPlaces(text, [name]).filter(({ at }) => !places.includes(at)))
        : undefined,
    ...(tellsUndefined(text, subject) && { hasUndefined: true }),
  };
}

/** Of its strings, only the name of standard input stays. */
function withoutComments(code: string, language: Language): string {
  return maskIn(code, language).replace(/"+/g, (run, at: number) =>
    code.startsWith("/dev/stdin", at + 1) ? code.slice(at, at + run.length) : run,
  );
}
