const WAY_TO_FAIL =
  /assert|expect|require|verify|throw(?!s)|panic|exit|abort|terminate|\.(error|fatal|fail)|\bfail\w*\(|\/\/\s*(unordered )?output:|\breturn\s+(?!0\s*;)/i;
const STRINGS = /"(?:[^"\\\n]|\\.)*"/g;

/** Whether test code in a language like C shows any way to fail. Comments count, since Go's examples are checked by one. */
export function mayFail(tests: string): boolean {
  return WAY_TO_FAIL.test(tests.replace(STRINGS, ""));
}
