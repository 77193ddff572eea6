/** A set of a task's tests, as the bits of one integer. Tests are numbered from 0, through all the task's suites. */
export type TestSet = bigint;

const ONE = "1".charCodeAt(0);

export function toTestSet(tests: readonly number[]): TestSet {
  const size = tests.reduce((most, test) => Math.max(most, test + 1), 1);
  const digits = Buffer.alloc(size, "0");
  for (const test of tests) digits[size - 1 - test] = ONE;
  return BigInt(`0b${digits}`);
}

/** In rising order. */
export function testsIn(set: TestSet): number[] {
  const digits = set.toString(2);
  const tests: number[] = [];
  for (let at = digits.indexOf("1"); at >= 0; at = digits.indexOf("1", at + 1))
    tests.push(digits.length - 1 - at);
  return tests.reverse();
}

export function overlap(one: TestSet, other: TestSet): boolean {
  return (one & other) !== 0n;
}
