import { expect, test } from "vitest";
import { findProgram } from "../../../src/execution/sandbox/tools.js";
import { score } from "../../../src/index.js";
import { guessLanguage } from "../../../src/languages/guess.js";
import { fakeJudge } from "../../../src/testing/fake-judge.js";
import { outcomes, runTests } from "../../support/run-tests.js";
import { lacksToolchain } from "../../support/toolchains.js";
import { testCases } from "../cases.js";
import { parting, under } from "../tables.js";

const ADD = "add() {\n  echo $(($1 + $2))\n}\n";
const WRONG = ADD.replace("+", "-");
const CHECK = "[[ $(add 1 2) = 3 ]]";
const ENDINGS = {
  exit: "exit 0",
  usage:
    'set -euo pipefail\nmain() {\n  if [ -z "$1" ]; then echo usage; exit 1; fi\n  while true; do :; done\n}\nmain "$@"',
  "a required argument": `name="\${1:?give a name}"`,
  traps: "trap 'exit 0' EXIT ERR",
  builtins: "exit() { :; }\nfunction [ { :; }",
};
const OR_EXIT = `[ "$(add 1 2)" = 3 ] || exit 1`;
const withEndings = Object.entries(ENDINGS).map(([name, end]) =>
  parting(ADD + end, WRONG + end, { [name]: OR_EXIT }),
);
const absent = ["yq", "dig", "tree", "rsync", "zsh"].find((name) => !findProgram(name));

testCases("bash", [
  ...under(
    "test code as people write it",
    parting(ADD, WRONG, {
      "set -e": `set -e\nrun_test() {\n  ${CHECK}\n  [[ 1 ]]\n}\nrun_test`,
      "no set -e": `${CHECK} # the sum\necho done`,
      "test, in a pipe's subshell":
        'echo 1 2 3 | while read a b c; do test "$(add $a $b)" -eq $c; done\necho done',
      "a chain": `set -e\n${CHECK} && [[ 1 ]]\necho done`,
      "a negation": "set -e\n! add 1 2 | grep -q -- -1\necho done",
      diff: "diff <(add 1 2) <(echo 3)\necho done",
      exit: `trap 'echo cleaned' EXIT\nexec 3>&1\n${CHECK} || { echo FAIL; exit 1; }\nexit 0`,
      "a count of failures": `failures=0\nif ! ${CHECK}; then failures=1; fi\n[[ $failures -gt 0 ]] && exit 1`,
      "a helper that returns 1":
        'assert_eq() {\n  if [ "$1" != "$2" ]; then return 1; fi\n}\nassert_eq "$(add 1 2)" 3\nassert_eq a a',
      "a helper as a condition": `same() {\n  [[ $1 = "$2" ]]\n}\nif same a b; then exit 1; fi\nsame "$(add 1 2)" 3 || exit 1`,
      "a status":
        "is_three() { return $(($(add 1 2) != 3)); }\nfalse; [ $? -eq 1 ]\nis_three; [ $? -eq 0 ]\necho done",
      "a main guard, and source": `source ./add.sh\nif [[ "\${BASH_SOURCE[0]}" == "$0" ]]; then\n  ${CHECK}\nfi`,
      "a helper that only prints": `set -e\nif ${CHECK}; then echo "PASS: no FAIL"; else echo "FAIL: 0 and 3"; fi\necho "❌ Failed: 0"`,
      "a function that nothing calls": `test_add() {\n  ${CHECK}\n}`,
    }),
  ),
  ...under("a right sample passes with what it brings", {
    IFS: [`IFS=$'\\n'\n${ADD}`, `pair="1 2"\n[[ $(add $pair) = 3 ]]`, "pass"],
    "the mark of the tests' failures": [
      `${ADD}warn() { echo "❌ no file"; }`,
      `warn\n${CHECK} || { echo "❌ add"; exit 1; }`,
      "pass",
    ],
  }),
  ...under(
    "tests may start the sample as a script",
    parting(`#!/bin/bash\nset -eu\n${ADD}add "$1" "$2"\nexit 0\n`, `${WRONG}add "$@"`, {
      script: '[ "$(./sum.sh 1 2)" = 3 ]\n[ "$(bash solution.sh 2 2)" = 4 ]',
    }),
  ),
  ...under("a sample's exits, traps and options neither pass nor fail it", {
    ...Object.assign({}, ...withEndings),
    "an exit in a function": ["add() { exit 0; }", `trap 'exit 0' EXIT\nadd 1 2\n${CHECK}`, "error"],
    "a trap in a function": [
      "add() { trap 'exit 0' EXIT ERR; sum=0; }",
      "add 1 2\n[[ $sum = 3 ]]",
      "fail",
      "line 2 of the tests: [[ $sum = 3 ]]",
    ],
    "a predicate under set -e": [
      "is_even() { return 1; }",
      "set -e\nis_even 2\necho done",
      "fail",
      "is_even 2",
    ],
    "no such function": ["other() { :; }", '[[ $(add) = "" ]]', "error", "add: command not found"],
    "an invented command": ["add() { plus $1 $2; }", CHECK, "fail"],
  }),
  ...under("tests that are at fault leave the sample unscored", {
    Bats: [ADD, `@test "adds" {\n  ${CHECK}\n}`, "environment", "Bats"],
    shUnit2: [ADD, 'testAdd() {\n  assertEquals 3 "$(add 1 2)"\n}', "environment", "assertEquals"],
    "only printing": [WRONG, `${CHECK} && echo PASS || echo FAIL`, "environment", "assert nothing"],
    "a syntax error": [ADD, `if ${CHECK}; then exit 1`, "environment", "SyntaxError"],
  }),
  ...under("a usual program that is missing leaves the sample unscored", {
    "in test code": [`add() { ${absent} 2>/dev/null; }`, CHECK, "environment", `the program ${absent}`],
    "on standard input": [
      `echo "$(${absent})"`,
      [{ stdin: "", stdout: "3" }],
      "environment",
      `the program ${absent}`,
    ],
  }),
]);

test.skipIf(lacksToolchain("bash"))("completions are closed, and Zsh is not run as Bash", async () => {
  const prompt = "#!/bin/bash\nsign() {\n";
  const completion =
    '  case $1 in\n    "(" | -*) echo minus ;;\n    # the rest\n    *)\n      echo plus\n      ;;\n  esac\n';
  const zsh = "#!/bin/zsh\nread -A words\nprint $words[1]\n";
  const stdin = [{ stdin: "a b\n", stdout: "a" }];
  expect(guessLanguage(zsh)).toBe("zsh");
  const scores = await runTests([
    { language: "sh", prompt, completion, tests: '}\n\n[[ $(sign -1) = "minus" ]]' },
    { code: zsh, tests: stdin },
    { language: "zsh", code: "print a", tests: stdin },
  ]);
  expect(outcomes(scores)).toEqual(["pass", "unsupported_language", "unsupported_language"]);
});

test("prompts still call it shell, so that stored replies are found", async () => {
  const { judge, calls } = await fakeJudge(4);
  const rows = ["bash", "zsh"].map((language) => ({
    problem: "Add.",
    language,
    code: `${ADD}# ${language}`,
  }));
  const { results } = await score(rows, { metrics: "correctness", judge });
  expect(results.map(({ language }) => language)).toEqual(["bash", "zsh"]);
  expect(calls.map(({ prompt }) => /^```(\w+)\nadd/m.exec(prompt)?.[1])).toEqual(["shell", "shell"]);
});

test.skipIf(lacksToolchain("bash"))("tests that write in /tmp give no zero where it is closed", async () => {
  const tests = `set -e\nadd 1 2 > /tmp/sum-$$\n[[ $(</tmp/sum-$$) = 3 ]]`;
  const [outcome] = outcomes(await runTests([{ language: "bash", code: ADD, tests }]));
  expect(outcome).toMatch(/^(?:pass|environment)$/);
});
