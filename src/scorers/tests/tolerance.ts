/** How far a float may be from the expected one. */
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Tolerance } from "../../values/tolerance.js";

/** Expected values are often rounded to six decimals, and LeetCode's to five. */
const STEP = { plain: 1e-6, contest: 1e-5 };
const RELATIVE = 1e-7;
/** A tenth of a cent. */
const LARGEST_GAP = 1e-3;
/** Of the expected value, so that zero is not near a tiny number. */
const LARGEST_SHARE = 1e-3;
/** The error of a long sum of doubles, as a share of it. */
const ARITHMETIC = 1e-13;
/** From here on a double holds no cents, and a value is given by its first digits. */
const HUGE = 1e14;

export function toleranceOf(plan: TestPlan): Tolerance {
  return statedTolerance(plan) ?? usualTolerance(plan.conventions.isContest ? STEP.contest : STEP.plain);
}

function usualTolerance(step: number): Tolerance {
  return (expected) => {
    const size = Math.abs(expected);
    if (size >= HUGE) return RELATIVE * size;
    const gap = Math.min(step + RELATIVE * size, LARGEST_SHARE * size, LARGEST_GAP);
    const mayBeRounded = Number(size.toFixed(Math.round(-Math.log10(step)))) === size;
    return Math.max(gap, ARITHMETIC * size, mayBeRounded ? step / 2 : 0);
  };
}

const stated = new WeakMap<TestPlan, Tolerance | undefined>();

/** The task's `atol`, or else the error that its statement allows. */
export function statedTolerance(plan: TestPlan): Tolerance | undefined {
  const { tolerance, statement = "" } = plan;
  if (tolerance !== undefined) return () => tolerance;
  if (!stated.has(plan)) stated.set(plan, toleranceIn(statement));
  return stated.get(plan);
}

/** 10^{-6}, 10<sup>-6</sup>, 10 - 6 (which has lost its markup), 1e-6 and 0.000001. */
const POWER_OF_TEN =
  /\b(?:10(?:\^|\*\*|<sup>|[ {(]){0,4}[-−–] ?|1(?:\.0)?e-)(\d\d?)\b|(?<![\d.])0\.(0{1,15}1)(?!\d)/i;
const OF_THE_ANSWER =
  /\b(absolute|relative)(ly)? (error|precision|difference|tolerance)|\b(error|difference|tolerance|within|differs?)\b.*\b(accepted|allowed|(considered|judged|treated) (as )?correct)|\b(accepted|considered correct) (if|when)\b.*\b(within|error|differ)|\b(answer|output|result)s? (must|should) be (\w+ )?(to )?within/i;
const LONGEST_SENTENCE = 400;

function toleranceIn(statement: string): Tolerance | undefined {
  const sentences = statement
    .split(/\.\s+(?=[A-Z])|\n\s*\n/)
    .filter(({ length }) => length <= LONGEST_SENTENCE);
  for (const sentence of sentences.map((text) => text.replace(/\s+/g, " "))) {
    const [, exponent, decimals] = POWER_OF_TEN.exec(sentence) ?? [];
    const places = Number(exponent ?? decimals?.length);
    if (!(places > 0) || !OF_THE_ANSWER.test(sentence)) continue;
    const error = Number(`1e-${places}`);
    const isRelative = /relative/i.test(sentence);
    const isAbsolute = !isRelative || /absolute/i.test(sentence);
    return (expected) => {
      const size = Math.abs(expected);
      return Math.max(isAbsolute ? error : 0, (isRelative ? error : ARITHMETIC) * size);
    };
  }
  return undefined;
}

/**
 * Where the true result is zero, a reference returns what is left of its rounding errors, as in `sin(pi)`.
 * Such a value is known by its size beside the `largest` of the reference's results.
 */
export function allowingNoise(tolerance: Tolerance, largest: () => number): Tolerance {
  return (expected) => {
    const size = Math.abs(expected);
    const isNoise = size > 0 && size < 1e-9 && size >= 1e-18 * largest() && size <= 1e-14 * largest();
    return isNoise ? Math.max(tolerance(0), 1e-14 * largest()) : tolerance(expected);
  };
}
