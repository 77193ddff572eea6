import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mutatorFor, newInputs } from "../../../src/scorers/evidence/inputs/new-inputs.js";
import { chanceFrom } from "../../../src/stats/chance.js";
import { parseArguments } from "../../../src/values/literal.js";
import { exactLiteral } from "../../../src/values/show-value.js";

const UNKNOWN = { kind: "unknown" };
const INTEGER = { kind: "integer" };
const calls = (types, examples = [], returns = UNKNOWN) => ({
  conventions: {},
  form: "calls",
  signature: {
    name: "solve",
    parameters: Object.entries(types).map(([name, type]) => ({ name, type })),
    returns,
  },
  examples: examples.map((each) => ({ args: typeof each === "string" ? parseArguments(each) : each })),
});
const argsOf = (specification, statement = "") => {
  const inputs = newInputs(specification, statement, 60).map(({ input }) => input);
  expect(inputs.length).toBeGreaterThan(8);
  return inputs;
};
const linesFor = (examples, statement = "") =>
  argsOf(
    { conventions: { isContest: true }, form: "stdin", examples: examples.map((input) => ({ input })) },
    statement,
  ).map((input) =>
    input
      .trim()
      .split("\n")
      .map((line) => line.split(" ")),
  );

describe("new argument lists", () => {
  it("are the same each time, distinct, new, and cheapest first", () => {
    const specification = calls({ items: UNKNOWN }, ["[3, 1, 2]"]);
    const texts = argsOf(specification).map(exactLiteral);
    expect(argsOf(specification).map(exactLiteral)).toEqual(texts);
    expect(new Set(texts).size).toBe(60);
    expect(texts).not.toContain("[[3, 1, 2]]");
    expect(texts).toEqual(texts.toSorted((a, b) => a.length - b.length));
  });

  it("try the edges, and mark them", () => {
    const inputs = newInputs(calls({ items: UNKNOWN }, ["[3, 1, 2]"]), "", 60);
    expect(inputs).toContainEqual({ input: [[]], distance: "edge" });
    const negative = inputs.filter(({ input }) => input[0].some((item) => item < 0n));
    expect(new Set(negative.map(({ distance }) => distance))).toEqual(new Set(["edge"]));
  });

  it("keep to the statement's words and constraints", () => {
    const statement =
      "Given a non-empty sorted array of distinct positive integers.\n1 ≤ k ≤ nums.length\nnums[i] < 10";
    for (const [nums, k] of argsOf(calls({ nums: UNKNOWN, k: INTEGER }, ["[1, 4, 6, 9], 2"]), statement)) {
      expect(nums.every((item, at) => item > (nums[at - 1] ?? 0n) && item < 10n)).toBe(true);
      expect(k >= 1 && k <= nums.length).toBe(true);
    }
  });

  it("do not take what is to be returned for a promise", () => {
    const inputs = argsOf(
      calls({ nums: UNKNOWN }, ["[1, 2, 3]"]),
      "Return a sorted list of the positive numbers.",
    );
    expect(inputs.some(([nums]) => nums[0] > nums[1])).toBe(true);
    expect(inputs.some(([nums]) => nums.some((item) => item < 0n))).toBe(true);
  });

  it("keep lengths that belong together", () => {
    const pair = calls({ a: UNKNOWN, b: UNKNOWN, n: UNKNOWN }, ["[1, 2, 5], [4, 0, 6], 3", "[7], [8], 1"]);
    for (const [a, b, n] of argsOf(pair, "Two lists of the same length."))
      expect([b.length, Number(n)]).toEqual([a.length, a.length]);
    for (const [grid] of argsOf(calls({ grid: UNKNOWN }, ["[[1, 0], [0, 1]]"]), "Given a square matrix."))
      expect(grid.map((row) => row.length)).toEqual(grid.map(() => grid.length));
  });

  it.each([
    [["'10:05'", "'07:45'"], "", /^\d\d:\d\d$/],
    [["'0110'", "'1'"], "", /^[01]*$/],
    [["'-2.5'", "'13'"], "", /^-?\d+(\.\d+)?$/],
    [["'(())'", "'()'"], "", /^[()]*$/],
    [["'red blue'", "'blue'"], "Colours are 'red', 'green' or 'blue'.", /^((red|green|blue)( |$))*$/],
  ])("keep the form of %j", (examples, statement, form) => {
    const near = newInputs(calls({ s: UNKNOWN }, examples), statement, 60).filter(
      ({ distance }) => distance === "near",
    );
    expect(near.length).toBeGreaterThan(20);
    for (const { input } of near) expect(input[0]).toMatch(form);
  });

  it("stay small where results grow fast, and within their type", () => {
    for (const [n] of argsOf(calls({ n: INTEGER }, ["5"]), "Return the factorial."))
      expect(n).toBeLessThanOrEqual(12);
    for (const [n] of argsOf(calls({ n: { kind: "integer", bits: 8, isUnsigned: true } }, ["200"])))
      expect(n >= 0 && n < 256).toBe(true);
  });

  it("come from types alone", () => {
    const types = {
      counts: { kind: "map", key: { kind: "text" }, item: INTEGER },
      mark: { kind: "character" },
    };
    for (const [counts, mark] of argsOf(calls(types))) {
      expect(counts.entries.every(([key, item]) => typeof key === "string" && typeof item === "bigint")).toBe(
        true,
      );
      expect(mark).toHaveLength(1);
    }
  });

  it("are made for any examples and any statement", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.bigInt(), fc.double(), fc.string(), fc.boolean(), fc.constant(null)),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.array(tie("value"), { maxLength: 3 }).map((items) => ({ kind: "tuple", items })),
        fc.array(fc.string(), { maxLength: 3 }).map((items) => ({ kind: "set", items })),
        fc
          .array(fc.tuple(fc.string(), tie("value")), { maxLength: 2 })
          .map((entries) => ({ kind: "dict", entries })),
      ),
    }));
    const type = fc.constantFrom(
      UNKNOWN,
      UNKNOWN,
      INTEGER,
      { kind: "set", item: UNKNOWN },
      { kind: "list", item: UNKNOWN },
    );
    const words = fc.constantFrom(
      "grid",
      "positive integers",
      "1 <= k <= len(a)",
      "words",
      "same length",
      "permutation",
      "10^999 < k",
    );
    fc.assert(
      fc.property(
        type,
        fc.array(fc.tuple(value, value), { maxLength: 3 }),
        fc.array(words),
        (a, examples, statement) => {
          const inputs = newInputs(calls({ a, k: UNKNOWN }, examples), statement.join(". "), 12);
          expect(inputs.length).toBeLessThanOrEqual(12);
          for (const { input } of inputs) expect(input).toHaveLength(2);
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("one step of mutation", () => {
  it("changes one argument and keeps it valid", () => {
    const mutate = mutatorFor(
      calls({ nums: UNKNOWN, name: UNKNOWN }, ["[3, 1], 'ab'"]),
      "Takes positive integers.",
    );
    const chance = chanceFrom("seed");
    for (let round = 0; round < 50; round++) {
      const [nums, name] = mutate([[4n, 5n, 6n], "xyz"], chance).input;
      expect(String(nums) === "4,5,6").not.toBe(name === "xyz");
      expect(nums.every((item) => typeof item === "bigint" && item > 0n)).toBe(true);
    }
  });
});

describe("new standard inputs", () => {
  it("keep counts of cases, tokens and letters", () => {
    for (const [[count], ...lines] of linesFor(["2\n3\n5 1 5\nabb\n4\n2 9 4 4\nbaab\n"], "t test cases")) {
      expect(lines).toHaveLength(3 * count);
      for (let at = 0; at < lines.length; at += 3) {
        expect(lines[at + 1]).toHaveLength(Number(lines[at][0]));
        expect(lines[at + 2][0]).toMatch(new RegExp(`^[ab]{${lines[at][0]}}$`));
      }
    }
  });

  it("keep permutations, grids and trees", () => {
    for (const [[n], items] of linesFor(["3\n2 3 1", "5\n5 1 2 4 3"]))
      expect(items.toSorted().join("")).toBe("1234567".slice(0, n));
    for (const [[height, width], ...rows] of linesFor(["2 3\n.#.\n#..", "3 4\n....\n.##.\n#..#"]))
      expect(rows.map(([row]) => row.length)).toEqual(Array(Number(height)).fill(Number(width)));
    for (const [[n], ...edges] of linesFor(["3\n1 2\n1 3", "5\n1 2\n2 3\n2 4\n1 5"])) {
      expect(edges).toHaveLength(n - 1);
      expect(new Set(edges.flat()).size).toBe(Number(n));
    }
  });

  it("are not guessed when no layout fits", () => {
    const examples = [{ input: "2\n1 5\n2" }, { input: "3\n2\n2\n1 4" }];
    expect(newInputs({ conventions: { isContest: true }, form: "stdin", examples }, "", 10)).toEqual([]);
  });

  it("are made for any samples", () => {
    const token = fc.constantFrom("0", "1", "2", "3", "-4", "ab", "#.", "1.5", "9".repeat(400));
    const input = fc
      .array(fc.array(token, { maxLength: 3 }), { maxLength: 5 })
      .map((lines) => lines.map((line) => line.join(" ")).join("\n"));
    fc.assert(
      fc.property(fc.array(input, { maxLength: 2 }), (inputs) => {
        const made = newInputs(
          {
            conventions: { isContest: true },
            form: "stdin",
            examples: inputs.map((each) => ({ input: each })),
          },
          "",
          4,
        );
        for (const each of made) expect(each.input).not.toMatch(/NaN|undefined|Infinity|e\+/);
      }),
      { seed: 1, numRuns: 80 },
    );
  });
});
