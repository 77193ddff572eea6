/** Logistic regression with a ridge penalty, by Newton's method. */
import { sum } from "./describe.js";

export interface Logistic {
  intercept: number;
  /** One for each column. */
  coefficients: number[];
}

export interface FitOptions {
  /** The loss is the weighted sum of log losses, plus `l2 / 2` times the sum of the squared coefficients. */
  l2: number;
  /** Log odds that each row starts from. */
  offsets?: number[];
  /** How much each row counts. The default is 1. */
  weights?: number[];
}

/** Every parameter bears this much, the intercept too, so that labels that are all alike still give a finite fit. */
const LEAST_PENALTY = 1e-6;
const MOST_STEPS = 100;
const SMALLEST_STEP = 1e-9;

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** Labels are from 0 to 1. */
export function fitLogistic(rows: number[][], labels: number[], options: FitOptions): Logistic {
  const { l2, offsets = rows.map(() => 0), weights = rows.map(() => 1) } = options;
  const width = rows[0]?.length ?? 0;
  if ([labels, offsets, weights].some(({ length }) => length !== rows.length))
    throw new RangeError("Give one label, offset and weight for each row.");
  if (!rows.every((row) => row.length === width && row.every(Number.isFinite)))
    throw new RangeError("Give rows of finite numbers, all of one length.");
  const points = rows.map((row, at) => ({
    x: [1, ...row],
    y: labels[at] as number,
    offset: offsets[at] as number,
    weight: weights[at] as number,
  }));
  const penalties = Array.from({ length: width + 1 }, (_, at) => LEAST_PENALTY + (at === 0 ? 0 : l2));
  const lossOf = (beta: number[]): number =>
    sum(beta.map((value, at) => ((penalties[at] as number) * value ** 2) / 2)) +
    sum(
      points.map(({ x, y, offset, weight }) => {
        const z = offset + dot(beta, x);
        return weight * (Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z))) - y * z);
      }),
    );

  let beta = penalties.map(() => 0);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    // Each row of the Hessian, with the gradient as its last column.
    const system = penalties.map((penalty, at) => [
      ...penalties.map((_, column) => (column === at ? penalty : 0)),
      penalty * (beta[at] as number),
    ]);
    for (const { x, y, offset, weight } of points) {
      const p = sigmoid(offset + dot(beta, x));
      const terms = [...x.map((value) => value * p * (1 - p)), p - y];
      for (const [at, row] of system.entries()) addTo(row, terms, weight * (x[at] as number));
    }
    const step = solve(system);
    const loss = lossOf(beta);
    const moved = (share: number): number[] => addTo([...beta], step, -share);
    const size = Math.hypot(...step);
    let share = 1;
    // Far from the minimum, a whole step can overshoot.
    while (share * size > SMALLEST_STEP && !(lossOf(moved(share)) < loss)) share /= 2;
    if (!(share * size > SMALLEST_STEP)) break;
    beta = moved(share);
  }
  return { intercept: beta[0] as number, coefficients: beta.slice(1) };
}

function dot(a: number[], b: number[]): number {
  return a.reduce((total, value, at) => total + value * (b[at] as number), 0);
}

function addTo(target: number[], other: number[], factor: number): number[] {
  for (let at = 0; at < target.length; at++)
    target[at] = (target[at] as number) + factor * (other[at] as number);
  return target;
}

/** Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting. */
function solve(system: number[][]): number[] {
  for (const [at, pivot] of system.entries())
    for (const row of system)
      if (row !== pivot) addTo(row, pivot, -(row[at] as number) / (pivot[at] as number));
  return system.map((row, at) => (row.at(-1) as number) / (row[at] as number));
}
