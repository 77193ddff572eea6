/** What the text of test code shows. */
import { AssizeError } from "../../../base/errors.js";
import { shapeOf } from "../../../syntax/shape.js";
import { syntax } from "../syntax.js";

/** Of Minitest and Test::Unit, which the harness counts. */
const ASSERTION = /\b(?:assert|refute|flunk)(?:_\w+)?\b|\.(?:must|wont)_\w/;
/** These mark a place that right code never comes to. */
const NEVER_REACHED = /\bflunk\b|\bassert[( ]+false\b/g;
const RAISE = /\b(?:raise|fail)\b/;
const BAD_EXIT = /\babort\b|\bexit!?(?:\(| +)(?!0\b|true\b|if\b|unless\b)\S/;
/** A handler that only prints the word. */
const PRINTS_FAILURE = /\brescue\b.*\n(?:(?!\s*(?:end|raise)\b).*\n){0,3}?.*(?:FAIL|Fail|✗|❌)/;
const RSPEC = /\bRSpec\b|[)}][ \t]*\.(?:to|not_to|to_not)[ (]|\bis_expected\b|\.should(?:_not)? /;

export function canFail(tests: string): boolean {
  const shape = shapeOf(tests, syntax);
  const raises = RAISE.test(shape) && !PRINTS_FAILURE.test(tests);
  return raises || BAD_EXIT.test(shape) || (ASSERTION.test(shape) && !definesAssertions(shape));
}

/** Whether the tests can only fail by an assertion that the harness counts, so that one must run. */
export function mustCheck(tests: string): boolean {
  const shape = shapeOf(tests, syntax);
  const claims = ASSERTION.test(shape.replace(NEVER_REACHED, ""));
  return claims && !RAISE.test(shape) && !BAD_EXIT.test(shape) && !definesAssertions(shape);
}

export function refuseOtherFrameworks(tests: string): void {
  if (RSPEC.test(shapeOf(tests, syntax)))
    throw new AssizeError("The task's tests are written for RSpec, which Assize does not run.");
}

/** Every assertion that they use is their own, which may do no more than print. */
function definesAssertions(shape: string): boolean {
  const used = new Set(shape.match(new RegExp(ASSERTION, "g")));
  return [...used].every((name) => shape.includes(`def ${name}`));
}
