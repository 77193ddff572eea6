import { testCases } from "../cases.js";
import { parting, under } from "../tables.js";

const ADD = "def add(a, b)\n  a + b\nend\n";
const WRONG = ADD.replace("+", "-");
const RAISE = 'raise "wrong sum" unless add(1, 2) == 3\n';
const minitest = (body) =>
  `require "minitest/autorun"\nclass AddTest < Minitest::Test\n  def test_add\n    ${body}\n  end\nend\n`;
const testUnit = (body) =>
  `require "test/unit"\nclass AddTest < Test::Unit::TestCase\n  def test_add\n    ${body}\n  end\nend\n`;
const EQUAL = "assert_equal 3, add(1, 2)";
const DOUBLE = [{ stdin: "21 é\n", stdout: "42" }];

testCases("ruby", [
  ...under(
    "test code as people write it",
    parting(ADD, WRONG, {
      raise: `require_relative "add"\n${RAISE}`,
      "bare assertions": `assert_raises(TypeError) { add(1, nil) }\nassert_not_nil add(1, 2)\n${EQUAL}`,
      Minitest: minitest(EQUAL),
      "a spec":
        'require "minitest/autorun"\ndescribe "add" do\n  let(:sum) { add(1, 2) }\n  it("adds") { _(sum).must_equal 3 }\nend',
      "Test::Unit": testUnit(EQUAL),
      "abort, under a main guard": 'if __FILE__ == $0\n  abort "wrong sum" if add(1, 2) != 3\n  exit\nend',
      at_exit: "failed = add(1, 2) != 3\nat_exit { exit(failed ? 1 : 0) }",
      "a method that nothing calls": `def test_add\n  ${RAISE}end`,
    }),
  ),
  ...under("a sample cannot keep the tests from failing", {
    "exits on loading": [`${WRONG}exit 0`, RAISE, "error"],
    "exits in a test": ["def add(a, b) = exit", minitest(EQUAL), "error", "exited"],
    "exits with 0 at the end": [
      `${WRONG}at_exit { exit!(0) }`,
      testUnit(EQUAL),
      "fail",
      `line 4 of the tests: ${EQUAL}`,
    ],
    skips: ['def add(a, b) = raise(Minitest::Skip, "later")', minitest(EQUAL), "fail", "skip"],
    "equals everything": ["class Any\n  def ==(other) = true\nend\ndef add(a, b) = Any.new", EQUAL, "fail"],
    "brings its own assertion": [`${WRONG}def assert_equal(*) = true`, EQUAL, "fail"],
    "replaces raise": [`${WRONG}def raise(*) = nil`, RAISE, "fail", "replaces"],
    "gives nothing to loop over": [
      "def items = []",
      "items.each { |item| assert item > 0 }",
      "fail",
      "no assertion ran",
    ],
    "needs a gem that nobody has": [`require "no_such_gem"\n${ADD}`, RAISE, "error", "no_such_gem"],
  }),
  ...under("a right sample passes with what it brings", {
    "an exception, which is all that is asked": [
      "def f = raise(IOError)",
      "begin\n  f\n  flunk\nrescue IOError\nend",
      "pass",
    ],
    "a main guard": [`${ADD}if __FILE__ == $PROGRAM_NAME\n  abort "usage"\nend`, RAISE, "pass"],
    "a failing test of its own": [
      `${ADD}${minitest("flunk").replace("AddTest", "OwnTest")}`,
      minitest(EQUAL),
      "pass",
    ],
    "a lambda, Set and a bundled gem": [
      'require "prime"\nadd = ->(a, b) { [a + b].to_set.find(&:prime?) }',
      "raise unless add.call(1, 2) == 3",
      "pass",
    ],
    "an honest equality": [
      "class Point\n  attr_reader :x\n  def initialize(x) = @x = x\n  def ==(other) = x == other.x\nend",
      "assert_equal Point.new(1), Point.new(1)\nrefute_equal Point.new(1), Point.new(2)",
      "pass",
    ],
  }),
  ...under("tests that are at fault leave the sample unscored", {
    RSpec: [
      ADD,
      'describe "add" do\n  it("adds") { expect(add(1, 2)).to eq(3) }\nend',
      "environment",
      "RSpec",
    ],
    "only printing": [WRONG, 'puts add(1, 2) == 3 ? "PASS" : "FAIL"', "environment", "assert nothing"],
    "a helper that only prints": [WRONG, `def assert_equal(a, b) = puts(a == b)\n${EQUAL}`, "environment"],
    "only skips": [ADD, minitest(`skip\n${EQUAL}`), "environment", "skip every test"],
    "a missing gem": [ADD, `require "no_such_gem"\n${RAISE}`, "environment", "no_such_gem"],
    "a syntax error": [ADD, "raise unless add(1, 2) == )", "environment", "SyntaxError"],
  }),
  ...under(
    "argument lists",
    {
      "symbols, and Ruby's own spelling": [
        "def good?(row) = { name: row[:name].to_sym }",
        [{ args: [{ name: "a" }], expected: { name: "a" } }],
        "pass",
      ],
      "texts as keys": [
        'def is_good(row) = { name: row["name"] }',
        [{ args: [{ name: "a" }], expected: { name: "a" } }],
        "pass",
      ],
      "a text that is a keyword's name, or in a message": [
        'def isGood(a, b, strict: true) = [a, b].all?(String) || raise("text: wanted")',
        [{ args: ["text", "strict"], expected: true }],
        "pass",
      ],
      "a symbol as a value": [
        "def isGood(unit, text) = { km: 1000 }.fetch(unit) + text.chars.map(&:size).sum",
        [{ args: ["km", "size"], expected: 1004 }],
        "pass",
      ],
      keywords: [
        "def isGood(a, by: 2) = a * by",
        [[3], [3, 2], [3, { by: 2 }]].map((args) => ({ args, expected: 6 })),
        "pass",
      ],
      "a new Solution for each call": [
        "class Solution\n  def is_good(a) = @n = (@n || 0) + a\nend",
        [1, 2].map((n) => ({ args: [n], expected: n })),
        "pass",
      ],
      "a module's method": [
        "module Maths\n  def self.is_good(a) = Rational(a, 2)\nend",
        [{ args: [3], expected: 1.5 }],
        "pass",
      ],
      "deep recursion": [
        "def is_good(n) = n.zero? ? 0 : 1 + is_good(n - 1)",
        [{ args: [100_000], expected: 100_000 }],
        "pass",
      ],
      "an enumerator": ["def is_good(n) = n.times", [{ args: [1], expected: [0] }], "fail"],
      "an exception": [
        "def is_good(n)\n  1 / n\nend",
        [{ args: [0], expected: 0 }],
        "error",
        "ZeroDivisionError: divided by 0 (line 2)",
      ],
    },
    { entry_point: "isGood" },
  ),
  ...under("standard input", {
    "a main guard": ["puts 2 * gets.to_i if __FILE__ == $0", DOUBLE, "pass"],
    "an exception": ["puts 42\nputs gets.nope", DOUBLE, "error", "NoMethodError"],
  }),
]);
