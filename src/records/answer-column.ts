/** Which of a row's columns holds the model's answer. Data sets keep their own solutions under the same names. */

import { RowProblem } from "../base/errors.js";
import { shell } from "../base/shell.js";
import { ANSWER_NAMES, EITHER_NAMES, fieldOfName, OTHER_NAMES } from "./field-names.js";
import { asAnswers, asFiles, asTexts } from "./field-values.js";
import type { RowColumns } from "./row-columns.js";
import { isFormOf, isPlainText, looksLikeReply, mayBeCode, overlaps, solvesSame } from "./same-answer.js";
import { ANSWER_FIELDS, type Fields } from "./sample.js";

type AnswerField = (typeof ANSWER_FIELDS)[number];

export interface Answer {
  field: AnswerField;
  value: string | string[] | Record<string, string>;
  /** The task's solution, if it stood beside the answer. */
  reference?: string[];
}

/** What is known beyond the row. */
export interface Surroundings {
  /** The row is of a data set whose harness runs `solution`, even beside `completion`. */
  runsSolution(): boolean;
  warn(message: string): void;
  /** The row has a column that is surely the reference. */
  hasReference: boolean;
  /** The row's entry in the tasks file. */
  task?(): Fields | undefined;
  /** For each pair of columns, whether the second held the answer in earlier rows of the file. */
  habits?: Map<string, boolean>;
}

interface Column {
  name: string;
  texts: string[];
  isNull?: boolean;
}

const PROGRAMS = "text, a list of texts, or a chat with an assistant turn";
const COMPLETIONS: string[] = ["completion", ...OTHER_NAMES.completion];
/** From the surest sign of a model's work to the vaguest. */
const WRITTEN = new Set(["code_list", "model_patch", ...COMPLETIONS, ...Object.values(ANSWER_NAMES).flat()]);
const RANKS = new Map([...EITHER_NAMES, ...WRITTEN].map((name, rank) => [name, rank]));
/** A row that has one of these states its task, and so may hold the task's solution too. */
const TASK_COLUMN =
  /^(problem(_statement)?|question(_content)?|intent|instruction|text|description|prompt|tests?|test_list|input_output|public_tests)$/;
const SUGGESTS_ANSWER =
  /answer|response|reply|output|completion|generat|predict|candidate|hypothes|assistant|attempt|^gen(_|$)|^(ai|llm|model|student)_|gpt|claude|llama|gemini|qwen|deepseek|mistral/;
const SUGGESTS_OTHER =
  /test|prompt|input|expected|original|buggy|ref|gold|truth|correct|judge|review|critique|feedback|explanation|reason|think|canonical|start|stub|skeleton|template|context|source|before|example/;
/** Beside `code`, these may hold what a classifier or a judge said of it. */
const MAY_BE_VERDICT = /^pred(ict(ions?)?)?$|_(answer|response|output)$/;

export function takeAnswer(columns: RowColumns, around: Surroundings): Answer | undefined {
  const chosen = ANSWER_FIELDS.filter((field) => columns.isChosen(field));
  if (chosen.length > 0) return takeChosen(columns, chosen);

  const found = answerColumns(columns);
  const either = found.filter(({ name }) => EITHER_NAMES.includes(name));
  const [first, second] = either.filter(isFilled);
  const own = first && second ? firstOfEither(first, second, columns, around) : first;
  // Alone, `answer` is as often a data set's as a model's.
  const hasOther = own !== undefined || around.hasReference;
  const reply = firstOfWritten(
    found.filter((column) => !either.includes(column) && (hasOther || column.name !== "answer")),
  );
  for (const field of ANSWER_FIELDS) columns.takeBlank(field);
  // Files outrank a reply, which may be an agent's closing words.
  const files = own || (reply && isFilled(reply) && isSure(reply)) ? undefined : takeFiles(columns);
  if (files) return files;

  // An empty `code` is an answer too, and outranks what may be a log.
  const empty = reply && isFilled(reply) && isSure(reply) ? undefined : either.find(isPresent);
  const graded = own && reply ? settle(own, reply, columns, around) : (own ?? empty ?? reply);
  if (!graded) return undefined;
  if (graded === own || isVague(graded)) checkNoStranger(graded, columns, around);
  const { name } = graded;
  const value = columns.takeFirst([name], asAnswers) ?? (columns.takeEmpty([name]) ? "" : undefined);
  if (value === undefined && own)
    throw new RowProblem(
      `"${name}" is null, and "${own.name}" is taken to be the task's solution. Write "" for a model that gave no answer, or pass ${optionFor(own)}.`,
    );
  if (value === undefined) return undefined;
  const beside = either.find((column) => isFilled(column) && column !== graded);
  const reference = beside && isReference(beside, graded, columns) ? beside.texts : undefined;
  return { field: fieldOf(name), value, reference };
}

function takeChosen(columns: RowColumns, fields: AnswerField[]): Answer | undefined {
  for (const field of fields) {
    const value = field === "files" ? takeFiles(columns)?.value : columns.take(field, asAnswers, PROGRAMS);
    if (value !== undefined) return { field, value };
  }
  const empty = fields.find((field) => field !== "files" && columns.takeEmpty(columns.namesOf(field)));
  return empty && { field: empty, value: "" };
}

function takeFiles(columns: RowColumns): Answer | undefined {
  const value = columns.take("files", asFiles, "an object of paths and texts");
  return value && { field: "files", value };
}

/** The columns that could hold an answer, in the order in which they are tried. */
function answerColumns(columns: RowColumns): Column[] {
  return columns
    .freeNames()
    .filter((name) => RANKS.has(name))
    .sort((a, b) => (RANKS.get(a) as number) - (RANKS.get(b) as number))
    .flatMap((name): Column[] => {
      const given = columns.peek(name) ?? null;
      // SWE-bench writes null for an agent that gave up; elsewhere null is lost data.
      if (given === null)
        return [name === "model_patch" ? { name, texts: [""] } : { name, texts: [], isNull: true }];
      const value = asAnswers(given);
      // A field's own column must have the right type.
      if (value === undefined && name === fieldOf(name)) columns.take(name, asAnswers, PROGRAMS);
      return value === undefined ? [] : [{ name, texts: [value].flat() }];
    });
}

function fieldOf(name: string): AnswerField {
  return COMPLETIONS.includes(name) ? "completion" : /(^|_)patch$/.test(name) ? "patch" : "code";
}

/** `code` is Assize's own name, so it wins unless something says that it is the task's. */
function firstOfEither(first: Column, second: Column, columns: RowColumns, around: Surroundings): Column {
  if (isFormOf(first.texts, second.texts) || isOfTask(second, around) || isOfDataset(second, columns))
    return first;
  if (isOfTask(first, around)) return second;
  if (isOfDataset(first, columns)) throw ambiguous(first, second);
  return first;
}

function firstOfWritten(written: Column[]): Column | undefined {
  const sure = written.filter(isSure);
  const [first, ...others] = sure.filter(isFilled);
  // Training sets call their own solution `completion`.
  const rival = first?.name === "completion" ? others.find(isMarked) : undefined;
  if (first && rival?.texts.every(looksLikeReply) && !overlaps(first.texts, rival.texts))
    throw ambiguous(first, rival);
  const replies = written.filter((column) => !isSure(column) && !isVague(column));
  return (
    first ??
    // A model that wrote nothing has still answered.
    sure.find(isPresent) ??
    replies.find(isFilled) ??
    replies.find(isPresent) ??
    written.find(({ texts }) => texts.some(looksLikeReply)) ??
    written.find(isFilled) ??
    written.find(isPresent) ??
    written[0]
  );
}

/** `own` may be the task's solution or the model's code, and `reply` the model's answer or a log. */
function settle(own: Column, reply: Column, columns: RowColumns, around: Surroundings): Column {
  if (isFormOf(own.texts, reply.texts))
    return isReference(own, reply, columns) && isFormOf(reply.texts, own.texts) ? reply : own;
  const isSolution = isOfDataset(own, columns) || (isFilled(reply) && isOfTask(own, around));
  if (own.name === "solution" && reply.name === "completion" && !isSolution && !statesTask(columns)) {
    // Nothing but the data set tells the two apart.
    if (!isFilled(reply) || overlaps(own.texts, reply.texts)) return own;
    if (!around.runsSolution()) throw ambiguous(own, reply);
    around.warn(describe(own, reply, columns));
    return own;
  }
  const pair = `${own.name} ${reply.name}`;
  const isAnswer = holdsAnswer(reply, own, isSolution, columns);
  // An empty reply or a refusal looks like a log, so the file's other rows must tell.
  const habit = around.habits?.get(pair);
  if (!habit && (isAnswer === undefined || (isAnswer && habit === false))) throw ambiguous(own, reply);
  around.habits?.set(pair, Boolean(isAnswer || habit));
  if (!isAnswer && !habit) return own;
  around.warn(describe(reply, own, columns));
  return reply;
}

/** `undefined` if the row does not tell. `isSolution` says that `own` is known to be the task's. */
function holdsAnswer(
  reply: Column,
  own: Column,
  isSolution: boolean,
  columns: RowColumns,
): boolean | undefined {
  const { name, texts } = reply;
  const mayBeSample = own.name === "code" && !isSolution;
  const isText = mayBeSample && texts.length > 0 && texts.every(isPlainText) && own.texts.some(mayBeCode);
  // A program may print an apology too.
  if (texts.some(looksLikeReply))
    return (name === "answer" && !isSolution) || (name === "output" && isText) ? undefined : true;
  if (isVague(reply)) return name === "output" && !mayBeSample && texts.some(mayBeCode) ? undefined : false;
  if (isText && isSure(reply))
    return MAY_BE_VERDICT.test(name) && texts.every((text) => !text.includes(" ")) ? false : undefined;
  if (isSolution || (isSure(reply) && isFilled(reply))) return true;
  if (own.name !== "code") return isFilled(reply) || statesTask(columns);
  // A table has an empty cell wherever a row does not use the column.
  return statesTask(columns) && isSure(reply) && isPresent(reply) && !columns.isFromTable;
}

function checkNoStranger(own: Column, columns: RowColumns, around: Surroundings): void {
  for (const other of strangersBeside(own, columns)) {
    if (isFormOf(own.texts, other.texts)) continue;
    const isDistinct = !overlaps(own.texts, other.texts);
    const mayBeSolution = isDistinct && own.name !== "code" && statesTask(columns);
    if (mayBeSolution || isOfDataset(own, columns) || isOfTask(own, around)) throw ambiguous(own, other);
    if (isDistinct) around.warn(describe(own, other, columns));
  }
}

/** For a row whose data set's own solutions are about to be graded. */
export function checkNoAnswer(columns: RowColumns): void {
  const [other] = strangersBeside({ name: "solutions", texts: [] }, columns);
  if (other)
    throw new RowProblem(
      `"${other.name}" could be the model's answer. Name it with ${optionFor(other)}, or remove it to grade the data set's solutions.`,
    );
}

/** Programs under names that are not known. People call a column of answers `gpt4_answer`, or just `starcoder`. */
function strangersBeside(own: Column, columns: RowColumns): Column[] {
  return columns.freeNames().flatMap((name) => {
    const isSuggested = SUGGESTS_ANSWER.test(name);
    if ((!isSuggested && own.name === "code") || RANKS.has(name) || SUGGESTS_OTHER.test(name)) return [];
    const texts = asTexts(columns.peek(name)) ?? [];
    const mayAnswer =
      isSuggested || (!fieldOfName(name, {}) && !TASK_COLUMN.test(name) && solvesSame(own.texts, texts));
    return mayAnswer && texts.some(looksLikeReply) ? [{ name, texts }] : [];
  });
}

function isFilled({ texts }: Column): boolean {
  return texts.some(Boolean);
}

function isPresent({ isNull }: Column): boolean {
  return !isNull;
}

function isMarked({ name }: Column): boolean {
  return name === "model_patch" || name === "code_list" || ANSWER_NAMES.marked.includes(name);
}

function isVague({ name }: Column): boolean {
  return ANSWER_NAMES.vague.includes(name);
}

/** Whatever the column holds, a model wrote it as its answer. */
function isSure(column: Column): boolean {
  return isMarked(column) || COMPLETIONS.includes(column.name);
}

function statesTask(columns: RowColumns): boolean {
  return (
    columns.freeNames().some((name) => TASK_COLUMN.test(name)) ||
    columns.isChosen("problem") ||
    columns.isChosen("tests")
  );
}

/** MBPP's `code`, APPS's `solutions` and SWE-bench's `patch`, beside those data sets' tests. */
function isOfDataset({ name }: Column, columns: RowColumns): boolean {
  const tests = { code: "test_list", solutions: "input_output", patch: "test_patch" }[name];
  return tests !== undefined && columns.has(tests);
}

function isOfTask({ texts }: Column, around: Surroundings): boolean {
  const references = around.task?.()?.reference ?? [];
  return texts.every((text) => references.some((reference) => isFormOf([reference], [text])));
}

/** `code` may as well be what the model was to mend, and a `solution` may have been cut out of the reply. */
function isReference(beside: Column, answer: Column, columns: RowColumns): boolean {
  if (!asTexts(columns.peek(beside.name))) return false;
  if (isOfDataset(beside, columns)) return true;
  if (beside.name === "code" || (fieldOf(beside.name) === "patch") !== (fieldOf(answer.name) === "patch"))
    return false;
  if (answer.name === "model_patch" || answer.name === "program") return true;
  return statesTask(columns) && answer.name !== "code" && !overlaps(beside.texts, answer.texts);
}

function optionFor({ name }: Column): string {
  return shell`--column ${fieldOf(name)}=${name}`;
}

function describe(graded: Column, other: Column, { file }: RowColumns): string {
  return `${file} has both "${other.name}" and "${graded.name}", and "${graded.name}" is graded. To grade the other, pass ${optionFor(other)}.`;
}

function ambiguous(one: Column, other: Column): RowProblem {
  return new RowProblem(
    `both "${one.name}" and "${other.name}" could be the model's answer. Name it with ${optionFor(one)} or ${optionFor(other)}.`,
  );
}
