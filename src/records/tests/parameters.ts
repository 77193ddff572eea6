import { guessLanguage } from "../../languages/guess.js";
import { languageNamed } from "../../languages/list.js";
import type { WrittenParameter } from "../../languages/parts/signatures.js";
import { type FoundSignature, readSignatures } from "../../languages/read-signatures.js";
import type { Fields } from "../sample.js";

const HEAD_SIZE = 20_000;
const MOST_REMEMBERED = 1000;

/** A task's code is repeated in the row of each of its samples. */
const remembered = new Map<string, FoundSignature[]>();

/**
 * The tested function's parameters, if the task's starter code or reference shows them plainly.
 * They only settle what a loosely written test means, so `undefined` is always a safe answer.
 */
export function findParameters(
  { prompt, reference, language }: Fields,
  entryPoint: string | undefined,
): WrittenParameter[] | undefined {
  for (const code of [prompt, reference?.[0]]) {
    const functions = code ? signaturesIn(code.slice(0, HEAD_SIZE), language) : [];
    const [found, another] = functions.filter(({ name }) => entryPoint === undefined || name === entryPoint);
    if (found && !another && !found.parameters.some(({ isRest }) => isRest)) return found.parameters;
  }
  return undefined;
}

/** A reference need not be in the sample's language. */
function signaturesIn(code: string, stated: string | undefined): FoundSignature[] {
  const key = `${stated} ${code}`;
  const known = remembered.get(key);
  if (known) return known;
  const readings = [guessLanguage(code), stated].flatMap((name) => languageNamed(name) ?? []);
  const found =
    readings.map((language) => readSignatures(code, language)).find(({ length }) => length > 0) ?? [];
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(key, found);
  return found;
}
