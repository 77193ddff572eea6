import type { Encoder } from "../../models/encoder/encoder.js";
import { mean } from "../../stats/describe.js";
import { checkSize, LIMITS } from "./limits.js";
import type { Measurement } from "./measurement.js";

/** White space, and ASCII punctuation other than the operators + - * / & | ~. */
const SAYS_NOTHING = /^[\s!"#$%'(),.:;<=>?@[\\\]^_`{}]*$/;
/** A task's samples come one after another, and share their references. */
const MOST_REMEMBERED = 16;

export function codeBertScorer(
  encoder: Encoder,
): (candidate: string, reference: string) => Promise<Measurement> {
  const remembered = new Map<string, Promise<Float32Array[]>>();
  const referenceVectors = (text: string): Promise<Float32Array[]> => {
    const vectors = remembered.get(text) ?? vectorsOf(text, encoder);
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(text, vectors);
    return vectors;
  };
  return async (candidate, reference) => {
    const theirs = await referenceVectors(reference);
    const { precision, recall } = matchGreedily(await vectorsOf(candidate, encoder), theirs);
    const fScore = (beta: number): number =>
      precision * recall === 0
        ? 0
        : ((1 + beta ** 2) * precision * recall) / (beta ** 2 * precision + recall);
    return { value: fScore(1), details: { precision, recall, f3: fScore(3), encoder: encoder.name } };
  };
}

async function vectorsOf(text: string, encoder: Encoder): Promise<Float32Array[]> {
  checkSize(text.length, LIMITS.encodedCharacters, "characters");
  const ids = encoder.tokenise(text.trim());
  checkSize(ids.length, LIMITS.encodedTokens, "of the encoder's tokens");
  const vectors = await encoder.embed(ids);
  const telling = vectors.filter((_, at) => !SAYS_NOTHING.test(encoder.textOf(ids[at] as number)));
  // `[]` is a whole answer to some questions.
  return telling.length > 0 ? telling : vectors;
}

/** The mean, over each side's unit vectors, of the best cosine with the other side's. A cosine below 0 counts as 0. */
export function matchGreedily(
  candidate: Float32Array[],
  reference: Float32Array[],
): { precision: number; recall: number } {
  if (candidate.length === 0 || reference.length === 0) return { precision: 0, recall: 0 };
  const bestOfReference = reference.map(() => 0);
  const bestOfCandidate = candidate.map((ours) => {
    let best = 0;
    for (const [at, total] of dotProducts(ours, reference).entries()) {
      // Single precision cannot tell these from 1, and equal texts should score exactly that.
      const cosine = total > 1 - 1e-6 ? 1 : total;
      best = Math.max(best, cosine);
      bestOfReference[at] = Math.max(bestOfReference[at] as number, cosine);
    }
    return best;
  });
  return { precision: mean(bestOfCandidate), recall: mean(bestOfReference) };
}

/** Four at a time, since a lone sum waits for each of its own additions. */
function dotProducts(vector: Float32Array, others: Float32Array[]): number[] {
  const totals: number[] = [];
  for (let from = 0; from < others.length; from += 4) {
    const [a = vector, b = a, c = a, d = a] = others.slice(from, from + 4);
    let [ofA, ofB, ofC, ofD] = [0, 0, 0, 0];
    for (let at = 0; at < vector.length; at++) {
      const own = vector[at] as number;
      ofA += own * (a[at] as number);
      ofB += own * (b[at] as number);
      ofC += own * (c[at] as number);
      ofD += own * (d[at] as number);
    }
    totals.push(ofA, ofB, ofC, ofD);
  }
  return totals.slice(0, others.length);
}
