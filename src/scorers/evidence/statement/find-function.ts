/** Finds the function that a task asks for. */

import { countsOf } from "../../../base/lists.js";
import { isStarterCode } from "../../../code/completion.js";
import { dialectOf } from "../../../code/dialect.js";
import { openFunction } from "../../../code/runnable/entry-point.js";
import type { Sample } from "../../../records/sample.js";
import { columnOf, ENTRY_POINT_COLUMNS } from "../../../records/tests/test-columns.js";
import type { RunnableLanguage } from "../../../sandbox/runners/runner.js";
import { UNKNOWN } from "../specification.js";
import type { Subject } from "./call-examples.js";
import { type Declaration, declarationsIn } from "./declarations.js";
import { isSpellingOf, plainName } from "./names.js";
import { MOST_CHARACTERS } from "./plain-text.js";
import { named, outermost } from "./signature-in.js";
import { statedCalls } from "./stated-calls.js";

const MOST_NAMES = 20;

/** The function that the task itself names or declares. Its types may come from the samples. */
export function functionOfTask(samples: Sample[], language: RunnableLanguage): Subject | undefined {
  const [sample] = samples as [Sample];
  const column = columnOf(sample, ENTRY_POINT_COLUMNS);
  const stated = typeof column === "string" ? column.trim() : "";
  const written = samples.map(({ code }) => declarationsIn(code, language));
  const names = new Set(written.flat().map(({ name }) => plainName(name)));
  for (const { code, isStarter } of codeOfTask(sample)) {
    const declared = declarationsIn(code, language);
    // Code that a statement only shows may be a helper or a caller, which no sample defines.
    const wanted = declared.filter(({ name }) => isStarter || names.has(plainName(name)));
    const open = wanted.length > 1 ? openFunction(code, dialectOf(language))?.name : undefined;
    const declaration = stated ? named(declared, stated) : (open && named(wanted, open)) || wanted.at(-1);
    const helpers = declared.map(({ name }) => name).filter((name) => name !== declaration?.name);
    if (declaration) return { declaration, language, helpers };
  }
  if (!stated) return undefined;
  return {
    declaration: commonest(written.map((each) => named(each, stated))) ?? untyped(stated),
    language,
    helpers: [],
  };
}

/** The function that a statement's doctests or assertions call, for when no code declares one. */
export function functionOfExamples(text: string, language: RunnableLanguage): Subject | undefined {
  const names = new Set(Array.from(text.matchAll(/^(?:>>>|assert) (\w+)\((?!\w+\()/gm), ([, name]) => name));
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
  };
}

/** The function that most samples offer. One that the statement has examples for comes first. */
export function functionOfSamples(
  samples: Sample[],
  language: RunnableLanguage,
  text: string,
): Subject | undefined {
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
  const declaration = commonest(offers.filter((each) => each && isShown(each))) ?? commonest(offers);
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

/** The commonest name, and then its commonest types. Ties go by the alphabet, so that the samples' order does not count. */
function commonest(offers: (Declaration | undefined)[]): Declaration | undefined {
  const winners = (all: Declaration[], keyOf: (each: Declaration) => string): Declaration[] => {
    const votes = countsOf(all.map(keyOf).sort());
    const [best] = [...votes].sort((a, b) => b[1] - a[1]);
    return all.filter((each) => keyOf(each) === best?.[0]);
  };
  const namesakes = winners(
    offers.filter((each) => each !== undefined),
    ({ name }) => name,
  );
  const alike = winners(namesakes, ({ parameters, returns }) =>
    JSON.stringify([parameters.map(({ type }) => type), returns]),
  );
  return winners(alike, (each) => JSON.stringify(each))[0];
}
