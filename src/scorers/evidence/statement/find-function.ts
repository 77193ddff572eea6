/** Finds the function that a task asks for. */

import { countsOf, mostFrequent } from "../../../base/lists.js";
import { escapeRegExp } from "../../../base/text.js";
import type { Language } from "../../../languages/language.js";
import { maskIn } from "../../../languages/mask.js";
import { type Sample, statementOf } from "../../../records/sample.js";
import { columnOf, ENTRY_POINT_COLUMNS } from "../../../records/tests/test-columns.js";
import { isStarterCode } from "../../../replies/completion.js";
import { openFunction } from "../../../replies/program/entry-point.js";
import { isReadable } from "../../../replies/readable.js";
import { plainName } from "../../../syntax/names.js";
import { UNKNOWN } from "../../../values/type.js";
import type { Subject } from "./call-examples.js";
import { type Declaration, declarationsIn } from "./declarations.js";
import { isSpellingOf, namesFunction } from "./names.js";
import { headIn, rolesIn } from "./own-parameters.js";
import { MOST_CHARACTERS } from "./plain-text.js";
import { named, outermost } from "./signature-in.js";
import { statedCalls } from "./stated-calls.js";

const MOST_NAMES = 20;

/** The function that the task itself names or declares. Its types may come from the samples. */
export function functionOfTask(samples: Sample[], language: Language): Subject | undefined {
  const [sample] = samples as [Sample];
  const column = columnOf(sample, ENTRY_POINT_COLUMNS);
  const stated = typeof column === "string" ? column.trim() : "";
  const written = samples.map(({ code }) => declarationsIn(code, language));
  const names = new Set(written.flat().map(({ name }) => plainName(name)));
  for (const { code, isStarter } of codeOfTask(sample)) {
    const declared = declarationsIn(code, language, { isOfTask: true });
    // Code that a statement only shows may be a helper or a caller, which no sample defines.
    const wanted = declared.filter(({ name }) => isStarter || names.has(plainName(name)));
    const open = wanted.length > 1 && isReadable(language) ? openFunction(code, language)?.name : undefined;
    const declaration = stated ? named(declared, stated) : (open && named(wanted, open)) || wanted.at(-1);
    const helpers = declared.map(({ name }) => name).filter((name) => name !== declaration?.name);
    if (!declaration) continue;
    const isShown = implementsIn(code, declaration.name, language);
    return { declaration: { ...declaration, isNamed: true, isStated: true, isShown }, language, helpers };
  }
  if (!stated) return undefined;
  const offers = written.map((each) => named(each, stated));
  return { declaration: agreed(offers, samples, language, true) ?? untyped(stated), language, helpers: [] };
}

/** Whether the function has a body that returns something. */
function implementsIn(code: string, name: string, language: Language): boolean {
  const shape = maskIn(code, language);
  const body = shape.slice(
    Math.max(0, shape.search(new RegExp(`(?<![\\w$])${escapeRegExp(name)}[^\\n]*(?:[:{]|=>.*)[ \\t]*\\n|$`))),
  );
  return /^[ \t]+(?:.*[:{)] )?return\b(?! ?(?:null|nil|None|0|false|\{\}|\[\])?;? *$)/m.test(body);
}

/** The declaration that most samples have, with what the statement's prose says of it. Their names have no say. */
function agreed(
  offers: (Declaration | undefined)[],
  samples: Sample[],
  language: Language,
  isNamed: boolean,
): Declaration | undefined {
  const declaration = commonest(offers, isNamed);
  if (!declaration) return undefined;
  const statement = statementOf(samples[0] as Sample).slice(0, MOST_CHARACTERS);
  const head = isNamed ? headIn(statement, declaration.name, language) : undefined;
  const isTyped =
    head &&
    (!head.takesValues ||
      head.returns.kind !== "unknown" ||
      head.parameters.every(({ type }) => type.kind !== "unknown"));
  if (isTyped && head.parameters.length > 0) {
    const isOpen =
      head.givesValue && head.returns.kind === "unknown" && declaration.returns.kind !== "nothing";
    const result = isOpen && { returns: declaration.returns, givesValue: declaration.givesValue };
    return { ...head, ...result, isNamed, isStated: true };
  }
  const { length } = declaration.parameters;
  const roles = offers.flatMap((each, at) =>
    each?.parameters.length === length ? [rolesIn((samples[at] as Sample).code, each, language)] : [],
  );
  const parameters = declaration.parameters.map((parameter, at) => {
    const name = head?.parameters.length === length ? head.parameters[at]?.name : undefined;
    return name
      ? { ...parameter, name }
      : { ...parameter, role: winners(roles, (own) => own[at] as string)[0]?.[at] };
  });
  return { ...declaration, parameters, isNamed };
}

/** The function that a statement's doctests or assertions call, for when no code declares one. */
export function functionOfExamples(text: string, language: Language): Subject | undefined {
  const names = new Set(
    Array.from(
      text.matchAll(/^(?:>>>|assert) (?!(?:print|type|len|isinstance|list|str|repr)\()(\w+)\((?![\w.]+\()/gm),
      ([, name]) => name,
    ),
  );
  const [name] = names;
  return name && names.size === 1 ? { declaration: untyped(name), language, helpers: [] } : undefined;
}

function untyped(name: string): Declaration {
  return {
    name,
    parameters: [],
    returns: UNKNOWN,
    required: 0,
    takesMore: true,
    takesValues: true,
    givesValue: true,
    isNamed: true,
  };
}

/** The function that most samples offer. One that the statement has examples for comes first. */
export function functionOfSamples(samples: Sample[], language: Language, text: string): Subject | undefined {
  const hasExample = new Map<string, boolean>();
  const isShown = ({ name }: Declaration): boolean => {
    if (!hasExample.has(name) && hasExample.size < MOST_NAMES) {
      const calls = statedCalls(text, (written) => isSpellingOf(written, name));
      hasExample.set(
        name,
        calls.some(({ args }) => args.length > 0),
      );
    }
    return hasExample.get(name) ?? false;
  };
  const offers = samples.map(({ code }) => {
    const declared = declarationsIn(code, language);
    const exemplified = declared.filter(isShown);
    const outer = outermost(declared, code, language, text);
    return outer && (exemplified.length === 0 || exemplified.includes(outer)) ? outer : exemplified.at(-1);
  });
  const statement = statementOf(samples[0] as Sample).slice(0, MOST_CHARACTERS);
  const agreedBy = (holds: (each: Declaration) => boolean, isNamed: boolean): Declaration | undefined =>
    agreed(
      offers.map((each) => (each && holds(each) ? each : undefined)),
      samples,
      language,
      isNamed,
    );
  const declaration =
    agreedBy(isShown, true) ??
    agreedBy(({ name }) => namesFunction(statement, name), true) ??
    agreedBy(() => true, false);
  return (
    declaration && {
      declaration,
      language,
      helpers: [...hasExample.keys()].filter((name) => !isSpellingOf(name, declaration.name)),
    }
  );
}

function codeOfTask({ prompt = "", problem = "" }: Sample): { code: string; isStarter: boolean }[] {
  return [...new Set([prompt, problem])].flatMap<{ code: string; isStarter: boolean }>((whole) => {
    const text = whole.slice(-MOST_CHARACTERS);
    if (
      isStarterCode(text) ||
      (whole === prompt && /\}\s*;?$/.test(text.trimEnd().slice(-50)) && !text.includes("```"))
    )
      return [{ code: text, isStarter: true }];
    const pieces = text.split("```");
    const fenced = pieces.filter((_, at) => at % 2 === 1).map((piece) => piece.replace(/^[\w+#]*\r?\n/, ""));
    const inline = pieces.flatMap((piece, at) =>
      at % 2 === 0 ? (piece.match(/(?<=`)[^`\n]+\([^`\n]+(?=`)/g) ?? []) : [],
    );
    return [...fenced.slice(-10).reverse(), ...inline.slice(0, 10), text].map((code) => ({
      code,
      isStarter: false,
    }));
  });
}

/** The commonest name, if the task gives it, and then the commonest types. */
function commonest(offers: (Declaration | undefined)[], byName: boolean): Declaration | undefined {
  const namesakes = winners(
    offers.filter((each) => each !== undefined),
    ({ name }) => (byName ? name : ""),
  );
  const alike = winners(namesakes, ({ parameters, returns }) =>
    JSON.stringify([parameters.map(({ type }) => type), returns]),
  );
  const plain = winners(alike, ({ name: _name, parameters: _parameters, ...rest }) => JSON.stringify(rest));
  return winners(plain, (each) => JSON.stringify(each))[0];
}

/** Those with the commonest key. Ties go by the alphabet, so that the samples' order does not count. */
function winners<T>(all: T[], keyOf: (each: T) => string): T[] {
  const best = mostFrequent(countsOf(all.map(keyOf).sort()));
  return all.filter((each) => keyOf(each) === best);
}
