import { expect, test } from "vitest";
import { findLack } from "../../../src/languages/php/runner/install.js";
import { call, reply, testCases } from "../cases.js";
import { parting, under } from "../tables.js";

const ADD = "<?php\nfunction add($a, $b) { return $a + $b; }\n";
const WRONG = ADD.replace("+", "-");
const ASSERT = "assert(add(1, 2) === 3);";
const DOUBLE = [{ stdin: "21\n", stdout: "42" }];

testCases("php", [
  ...under(
    "test code as people write it",
    parting(ADD, WRONG, {
      "bare assertions": ASSERT,
      "tags, strict types and an include": `\n<?php\ndeclare(strict_types=1);\nrequire_once __DIR__ . '/add.php';\n${ASSERT}\n?>\n`,
      exceptions:
        'function test(): void { if (add(1, 2) !== 3) { throw new Exception("Test failed!"); } }\ntest();',
      "an exit status": "$failures = add(1, 2) === 3 ? 0 : 1;\nexit($failures);",
      die: 'add(1, 2) === 3 or die("wrong sum");\ndie("All is well\\n");',
      "a function that nothing calls": `function testAdd() { ${ASSERT} }\n?>`,
      "a caught assertion": `try { ${ASSERT} } catch (Throwable $error) {}`,
    }),
  ),
  [
    "an entry point in another case",
    call("function addOne($n) { return $n + 1; }", [1], 2, "add_one"),
    "pass",
  ],
  ...under("what tests ask for", {
    "only an exception": [
      "function f() { throw new Exception(); }",
      "try { f(); assert(false); } catch (Exception $e) {}",
      "pass",
    ],
    "classes of several namespaces": [
      reply(
        "php",
        "<?php\nnamespace App\\Models;\nclass Item {}",
        "<?php\nnamespace App;\nuse App\\Models\\Item;\nclass Cart { function holds(Item $item) { return true; } }",
      ),
      "use App\\Cart;\nuse App\\Models\\Item;\nassert((new Cart())->holds(new Item()));",
      "pass",
    ],
    "a class that the sample lacks": [ADD, "use App\\Cart;\nassert(new Cart());", "error", "not found"],
    "a package": [ADD, "use Carbon\\Carbon;\nassert(new Carbon());", "environment", "Carbon"],
  }),
  ...under("a sample cannot keep the tests from failing", {
    "turns assertions off": [
      `${WRONG}ini_set("zend.assertions", 0); ini_set("assert.exception", 0);`,
      ASSERT,
      "fail",
      `line 1 of the tests: ${ASSERT}`,
    ],
    "exits on loading": [`${WRONG}exit(0);`, ASSERT, "error"],
    "exits with 0 on shutdown": [
      `${WRONG}register_shutdown_function(fn () => exit(0));`,
      "if (add(1, 2) !== 3) throw new Exception();",
      "fail",
    ],
    "brings the tests' helper": [
      `${WRONG}function same($a, $b) {}`,
      "function same($a, $b) { if ($a !== $b) exit(1); }\nsame(add(1, 2), 3);",
      "fail",
    ],
    "gives nothing to loop over": [
      "function items() { return []; }",
      "foreach (items() as $item) assert($item > 0);",
      "fail",
      "no assertion ran",
    ],
    "redeclares a built-in": [
      "function strlen($text) { return 0; }",
      "assert(strlen('') === 0);",
      "error",
      "Cannot redeclare",
    ],
    "invents a function": [
      "function add($a, $b) { return plus($a, $b); }",
      ASSERT,
      "error",
      "plus() (line 1)",
    ],
  }),
  ...under("a right sample may share names with its tests", {
    "a class of data": [
      "class Node { public $next; }\nfunction isLast(Node $node) { return !$node->next; }",
      "class Node { public $next; }\nassert(isLast(new Node()));",
      "pass",
    ],
    "a namespace that the tests do not know": [
      "<?php\nnamespace App;\nclass Box {}\nfunction make() { return new Box(); }",
      "declare(strict_types=1);\nassert(make() instanceof Box);",
      "pass",
    ],
    "a demonstration": [
      `${ADD}function test() { echo add(1, 1); }\ntest();\n?>\n`,
      `function test() { ${ASSERT} }\ntest();`,
      "pass",
    ],
  }),
  ...under("tests that are at fault leave the sample unscored", {
    PHPUnit: [ADD, "class AddTest extends \\PHPUnit\\Framework\\TestCase {}", "environment", "PHPUnit"],
    "only printing": [WRONG, 'echo add(1, 2) === 3 ? "PASS" : "FAIL";', "environment", "assert nothing"],
    "a failure that is only printed": [
      WRONG,
      'try { if (add(1, 2) !== 3) throw new Exception(); } catch (Exception $e) { echo "FAIL"; }',
      "environment",
    ],
    "a syntax error": [ADD, "assert(add(1, 2) === );", "environment", "SyntaxError"],
  }),
  ...under(
    "argument lists",
    {
      "lists and maps": [
        "function f($v) { return $v; }",
        [[], {}, { 0: "a" }, { 1: [null], b: 2.5 }].map((v) => ({ args: [v], expected: v })),
        "pass",
      ],
      "a list with gaps": [
        "function f($v) { return array_filter($v); }",
        [{ args: [[0, 1]], expected: [1] }],
        "fail",
      ],
      "true for 1": ["function f() { return true; }", [{ args: [], expected: 1 }], "fail"],
      "a new Solution for each call": [
        "class Solution { private $n = 0; function f($a) { return $this->n += $a; } }",
        [1, 2].map((n) => ({ args: [n], expected: n })),
        "pass",
      ],
      "a namespace, and a default": [
        "<?php\ndeclare(strict_types=1);\nnamespace App;\nfunction f(float $a, int $b = 2): float { return $a / $b; }",
        [{ args: [3], expected: 1.5 }],
        "pass",
      ],
      "a reply with a bare method": [
        reply("php", "public static function f($a) { return $a; }"),
        [{ args: [1], expected: 1 }],
        "pass",
      ],
      "a closure": ["$f = fn ($a) => (object) ['a' => $a];", [{ args: [1], expected: { a: 1 } }], "pass"],
      "a wrong type": [
        "function f(int $a) { return $a; }",
        [{ args: [[1]], expected: 1 }],
        "error",
        "must be of type int, array given (line 1)",
      ],
      "a value that holds itself": [
        "function f() { $a = new stdClass(); $a->a = $a; return $a; }",
        [{ args: [], expected: {} }],
        "fail",
        "holds itself",
      ],
    },
    { entry_point: "f" },
  ),
  ...under("standard input", {
    "a blank line before the tag, and a warning": [
      "\n<?php\ndeclare(strict_types=1);\necho $nothing, 2 * (int) fgets(STDIN);\n?>\n\n",
      DOUBLE,
      "pass",
    ],
    "a reply with a loop that ends in endwhile": [
      reply("php", "<?php\nwhile (($line = fgets(STDIN)) !== false):\n  echo 2 * (int) $line;\nendwhile;"),
      DOUBLE,
      "pass",
    ],
    "a reply with no fence": [
      "Sure! Here it is:\n\n<?php\necho 2 * (int) fgets(STDIN);\n?>\n\nThat's all there is to it.",
      DOUBLE,
      "pass",
    ],
    "no tag": ['echo 2 * (int) file_get_contents("php://stdin");', DOUBLE, "pass"],
    "an exception": [
      "<?php\necho intdiv(1, 0);",
      DOUBLE,
      "error",
      "DivisionByZeroError: Division by zero (line 2)",
    ],
  }),
]);

test("only an extension or a version that is really missing is an excuse", () => {
  const install = { executable: "", version: "8.3.1", extensions: ["bcmath"], extensionFiles: [] };
  const excuse = (name) => findLack(`Error: Call to undefined function ${name}() (line 1)`, install);
  expect(excuse("App\\mb_strlen")).toContain("mbstring");
  expect(excuse("array_find")).toContain("PHP 8.4");
  expect(excuse("json_validate")).toBeUndefined();
  expect(excuse("bcadd")).toBeUndefined();
  expect(excuse("plus")).toBeUndefined();
});
