import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { acceptsAsEvalPlus } from "../../src/datasets/evalplus/accept.js";
import { ORACLES } from "../../src/datasets/evalplus/oracles.js";
import { framed, Unframer } from "../../src/execution/sandbox/frames.js";
import { RunningJob } from "../../src/execution/sandbox/running-job.js";
import { Stopwatch } from "../../src/execution/sandbox/stopwatch.js";
import { decodeValue, encodeValue, Garbled } from "../../src/execution/sandbox/wire.js";
import { firstWrongLine } from "../../src/scorers/tests/accept-output.js";
import { acceptsValue } from "../../src/scorers/tests/accept-value.js";
import { showDifference } from "../../src/scorers/tests/show-difference.js";
import { isSame } from "../../src/values/equal.js";
import { parseLiteral } from "../../src/values/literal.js";
import { LOOSE, STRICT } from "../../src/values/policy.js";
import { exactLiteral } from "../../src/values/show-value.js";

const anyText = fc
  .array(fc.oneof(fc.integer({ min: 0, max: 0xffff }), fc.constant(0xd800)))
  .map((units) => String.fromCharCode(...units));
const valuesOf = (scalar) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.record(
        { kind: fc.constant("tuple"), items: fc.array(tie("value"), { maxLength: 3 }) },
        { noNullPrototype: true },
      ),
    ),
  })).value;
const anyValue = valuesOf(
  fc.oneof(fc.constant(null), fc.boolean(), fc.bigInt(), fc.double(), anyText, fc.uint8Array()),
);
const inPython = (code, input) => execFileSync("python3", ["-c", code], { input, maxBuffer: 2 ** 26 });

describe("values as bytes", () => {
  test.each(["marshal", "common"])("survive the journey in the %s format", (format) => {
    fc.assert(
      fc.property(anyValue, (value) => void expect(decodeValue(encodeValue(value, format))).toEqual(value)),
    );
  });

  test("keep each integer near a power of two", () => {
    const near = Array.from({ length: 70 }, (_, bits) =>
      [-1n, 0n, 1n].map((step) => 2n ** BigInt(bits) + step),
    );
    const integers = near.flat().flatMap((each) => [each, -each]);
    expect(decodeValue(encodeValue(integers, "marshal"))).toEqual(integers);
  });

  test("are what Python itself reads and writes", () => {
    const bytes = encodeValue(
      [...fc.sample(anyValue, 300), 7n ** 100_000n, parseLiteral("{1: (2+3j), 'a': {4}}")],
      "marshal",
    );
    const echoed = inPython(
      "import marshal, sys; sys.stdout.buffer.write(marshal.dumps(marshal.loads(sys.stdin.buffer.read()), 2))",
      bytes,
    );
    expect(echoed.equals(bytes)).toBe(true);
  });

  test("that are damaged are garbled, and never a crash", () => {
    const damaged = fc.tuple(anyValue, fc.nat(), fc.nat(255)).map(([value, at, byte]) => {
      const bytes = encodeValue(value, "marshal");
      return bytes.fill(byte, at % bytes.length, (at % bytes.length) + 1);
    });
    const isHandled = (bytes) => {
      try {
        return decodeValue(bytes) !== undefined;
      } catch (error) {
        return error instanceof Garbled;
      }
    };
    fc.assert(fc.property(damaged, isHandled));
    expect(() => decodeValue(Buffer.from("[\x01\0\0\0".repeat(100_000)))).toThrow(Garbled);
  });

  test("frames come out whole, however the stream is cut", () => {
    fc.assert(
      fc.property(fc.array(fc.uint8Array()), fc.integer({ min: 1, max: 30 }), (frames, step) => {
        const stream = Buffer.concat(frames.map(framed));
        const unframer = new Unframer(4);
        const found = [];
        for (let at = 0; at < stream.length; at += step)
          found.push(...unframer.push(stream.subarray(at, at + step)));
        expect(found.map((frame) => new Uint8Array(frame.subarray(4)))).toEqual(frames);
      }),
    );
  });
});

test("exact equality is Python's", () => {
  const scalar = fc.constantFrom(
    null,
    true,
    false,
    0n,
    1n,
    1,
    -0,
    0.5,
    "1",
    "",
    2n ** 53n + 1n,
    2 ** 53,
    2n ** 53n,
  );
  const container = fc.oneof(
    valuesOf(scalar),
    scalar.map((item) => ({ kind: "set", items: [item] })),
    fc.tuple(scalar, scalar).map((entry) => ({ kind: "dict", entries: [entry] })),
  );
  const pairs = fc.sample(fc.tuple(container, container), 5000);
  const answers = inPython(
    "import sys; print(*(int(a == b) for a, b in eval(sys.stdin.read())), sep='', end='')",
    exactLiteral(pairs),
  ).toString();
  expect(answers).toContain("1");
  expect(pairs.filter(([a, b], at) => isSame(a, b, STRICT) !== (answers[at] === "1"))).toEqual([]);
});

describe("accepting a value", () => {
  const accepts = (plan, actual, expected, more = {}) =>
    acceptsValue(
      { suites: [], conventions: {}, ...plan },
      {
        args: [],
        actual: parseLiteral(actual),
        expected: parseLiteral(expected),
        equality: STRICT,
        fromJson: false,
        followsFloats: false,
        ...more,
      },
    );
  const evalplus = { accepts: acceptsAsEvalPlus };

  test.each([
    [{}, "{'a': [0.30000001]}", "{'a': [0.3]}", {}, true],
    [{}, "0.301", "0.3", {}, false],
    [{ tolerance: 0.01 }, "0.301", "0.3", {}, true],
    [{ tolerance: 0 }, "0.30000001", "0.3", {}, false],
    [{ tolerance: 5 }, "1000000001", "1000000000", {}, false],
    [{}, "1e17", "100000000000000001", {}, false],
    [{}, "1e308", "Infinity", {}, false],
    [{}, "NaN", "NaN", {}, true],
    [{}, "(1, {2: 3})", '[1, {"2": 3}]', { fromJson: true }, true],
    [{}, "(1, 2)", "[1, 2]", {}, false],
    [{}, "True", "1", { equality: LOOSE }, false],
    [evalplus, "[1, 0.30000001]", "[1, 0.3]", {}, false],
    [evalplus, "[1, 0.30000001]", "[1, 0.3]", { followsFloats: true }, true],
    [evalplus, "1", "1.00000001", { followsFloats: true }, false],
    [{ ...evalplus, oracle: "same-set" }, "[2, 1, 1]", "(1, 2)", {}, true],
    [{ ...evalplus, oracle: "same-set" }, "[2]", "(1, 2)", {}, false],
    [{ ...evalplus, oracle: "is-not-none" }, "False", "None", {}, true],
    [{ ...evalplus, oracle: "is-not-none" }, "None", "'match'", {}, false],
    [{ ...evalplus, oracle: "padded-digit-distance" }, "4", "0", { args: [123n, 26n] }, true],
    [
      { ...evalplus, oracle: "polynomial-root", tolerance: 1e-4 },
      "1.5",
      "-1.0",
      { args: [[-3n, -1n, 2n]] },
      true,
    ],
    [
      { ...evalplus, oracle: "polynomial-root", tolerance: 1e-4 },
      "0.0",
      "-1.0",
      { args: [[-3n, -1n, 2n]] },
      false,
    ],
    [{ ...evalplus, oracle: "or-zero" }, "0", "5", {}, true],
  ])("%j: %s for %s, %o", (plan, actual, expected, more, verdict) => {
    expect(accepts(plan, actual, expected, more)).toBe(verdict);
  });
});

test("no oracle throws or hangs on any value", () => {
  const number = fc.oneof(fc.double(), fc.constantFrom(Number.NaN, Number.POSITIVE_INFINITY, 5e-324));
  fc.assert(
    fc.property(fc.oneof(anyValue, number), fc.constantFrom(...Object.values(ORACLES)), (actual, oracle) => {
      const answered = {
        args: [[1n, 2n, 3n], 4n],
        actual,
        expected: [1n],
        tolerance: 1e-4,
        policy: STRICT,
      };
      return typeof oracle(answered) === "boolean";
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["'a' * 999 + 'b'", `${"a".repeat(999)}b`, `${"a".repeat(999)}c`, /ab'$/, /ac'$/],
  [
    "a long list",
    [...Array(999).fill(1n), [2n]],
    [...Array(999).fill(1n), [3n]],
    /\[2\] at \[999\]/,
    /\[3\] at \[999\]/,
  ],
  ["lists of two lengths", Array(999).fill(1n), Array(998).fill(1n), /999 items/, /998 items/],
  ["huge integers", 10n ** 5000n + 1n, 10n ** 5000n + 2n, /0001 /, /0002 /],
  ["a set for a list", { kind: "set", items: [1n] }, [1n], /^\{1\}$/, /^\[1\]$/],
])("the difference shows in %s", (_, actual, expected, ofActual, ofExpected) => {
  expect(showDifference(actual, expected, typeof actual === "string" ? "literal" : "json")).toEqual({
    actual: expect.stringMatching(ofActual),
    expected: expect.stringMatching(ofExpected),
  });
});

test.each([
  ["plain", "1234567.00", "1234567.89", 0],
  ["plain", "7e1", "07e1", 0],
  ["plain", "1 2  \r\n3\n\n", "1 2\n3", undefined],
  ["plain", "*\n***", " *\n***", 0],
  ["contest", " 1  2", "1 2", undefined],
  ["plain", "a\n0.3333333", "a\n0.333333333", undefined],
  ["plain", "0.334", "0.333", 0],
  ["contest", "100000000000000001", "100000000000000000", 0],
  ["contest", "7", "007", 0],
  ["contest", "1\n2", "1", 1],
  ["contest", "", "0", 0],
])("%s output %j for %j is first wrong on line %s", (conventions, actual, expected, line) => {
  expect(
    firstWrongLine({ suites: [], conventions: { isContest: conventions === "contest" } }, actual, expected),
  ).toBe(line);
});

test("waiting for a core is not held against a program, and sleeping is", () => {
  const ticksUntilOver = (cpuPerTick, isAwake) => {
    const stopwatch = new Stopwatch(4);
    let ticks = 1;
    while (!stopwatch.isOver({ cpuSeconds: ticks * cpuPerTick, isAwake, tickSeconds: 0.125 })) ticks++;
    return ticks;
  };
  expect([ticksUntilOver(0.125, true), ticksUntilOver(0.125 / 16, true), ticksUntilOver(0, false)]).toEqual([
    33, 513, 73,
  ]);
});

test("a job that the kernel ends for its CPU time has run out of time, and has not crashed", () => {
  const endingAfter = (cpuSeconds) =>
    new RunningJob({ seconds: 4, totalSeconds: 60, onFrame: () => 4 }, () => {}).take(
      "D",
      Buffer.from(JSON.stringify({ signal: 9, cpuSeconds })),
    );
  expect([endingAfter(65), endingAfter(1)]).toMatchObject([{ limit: "total time" }, { signal: "SIGKILL" }]);
});

test("where lists are maps, only a map that counts up from 0 is a list", () => {
  const policy = { booleansAreNumbers: false, isLoose: true, listsAreMaps: true };
  const map = (...entries) => ({ kind: "dict", entries });
  expect(isSame([], map(), policy)).toBe(true);
  expect(isSame([["a", "b"]], [map(["0", "a"], [1n, "b"])], policy)).toBe(true);
  expect(isSame(["a", "b"], map([0n, "a"], [2n, "b"]), policy)).toBe(false);
  expect(isSame([], map(), STRICT)).toBe(false);
});
