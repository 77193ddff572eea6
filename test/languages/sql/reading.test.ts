import fc from "fast-check";
import { expect, test } from "vitest";
import { queries } from "../../../src/languages/sql/queries/queries.js";
import { findTies, inAnyOrder, matches } from "../../../src/scorers/queries/rows.js";

test.each([
  ["Given users(id, name), list them (by name).", ['"users" ("id", "name")']],
  [
    "cars (id, x) and b (id INT PK, a_id)",
    ['"b" ("id" INTEGER, "a_id", PRIMARY KEY ("id"))', '"cars" ("id", "x")'],
  ],
  ["A `pets` table with columns `id` (integer) and `kind`, find cats.", ['"pets" ("id" INTEGER, "kind")']],
  [
    "**Table: t**\n- t_id (INT, PK)\n- n (TEXT)\n\nGo.",
    ['"t" ("t_id" INTEGER, "n" TEXT, PRIMARY KEY ("t_id"))'],
  ],
  ["Use COUNT(id) and SUM(total) (in euros).", []],
  [
    "It's CREATE TABLE t (id int(11) AUTO_INCREMENT, -- it's, so\n p DECIMAL(5,2), KEY k (p)) ENGINE=x; isn't it?",
    ["t (id INTEGER , p REAL\n)"],
  ],
])("the tables of %j", (statement, tables) => {
  expect(queries.readStatement(statement).script).toBe(
    tables.map((each) => `CREATE TABLE ${each};`).join("\n"),
  );
});

test("drawn tables give columns, a key, rows and the result", () => {
  const statement = `Table: T\n+--+--+\n| Column Name | Type |\n+--+--+\n| id | int |\n| s | varchar |\n+--+--+
id is the primary key for this table.\nInput:\nT table:\n| id | s |\n|--|--|\n| 1 | Null |\n| 2 | it's |\nOutput:\n| n |\n| 0.50 |`;
  expect(queries.readStatement(statement)).toEqual({
    script: `CREATE TABLE "T" ("id" INTEGER, "s" TEXT, PRIMARY KEY ("id"));\nINSERT INTO "T" ("id", "s") VALUES (1, NULL), (2, 'it''s');`,
    expected: [[0.5]],
  });
});

test.each([
  [["CREATE TABLE t(a); INSERT INTO t VALUES (';');", "SELECT a FROM t;"], "SELECT a FROM t"],
  [["SELECT * FROM t; UPDATE t SET a = 1; SELECT * FROM t;"], "UPDATE t SET a = 1"],
  [["SELECT a FROM t;\n-- Alternatively\nSELECT a, 1 FROM t;"], "SELECT a FROM t"],
  [["SELECT a FROM t;\n-- Final query\nSELECT 2;"], "SELECT 2"],
  [
    ["CREATE VIEW v AS SELECT 1;", "SELECT * FROM v", "CREATE INDEX i ON t(a)"],
    "CREATE VIEW v AS SELECT 1;\nSELECT * FROM v",
  ],
  [["Here's one: SELECT a FROM t\n\nThis doesn't sort."], "SELECT a FROM t"],
  [["INSERT INTO t VALUES (1)"], "INSERT INTO t VALUES (1)"],
])("the query of %j", (codes, query) => {
  const schema = {
    tables: [{ name: "t", definition: "", hasRows: false, columns: [], keys: [], links: [] }],
    views: [],
  };
  const blocks = codes.map((code) => ({ code, introduction: "" }));
  expect(queries.chooseQuery(blocks, { statement: "", schema })).toBe(query);
});

test("only a query's own ORDER BY orders it", () => {
  expect(
    queries.readOrder("SELECT rank() OVER (ORDER BY a), 'ORDER BY' FROM (SELECT a FROM t ORDER BY a)"),
  ).toBeUndefined();
  const order = queries.readOrder("SELECT a, b FROM t ORDER BY lower(c) -- why\nLIMIT 2 OFFSET 3;");
  expect(order?.cut?.skipped).toBe(3);
  expect(order?.cut?.whole.breakTies(2, "descending")).toBe(
    "SELECT a, b FROM t ORDER BY lower(c) -- why\n, 1 DESC, 2 DESC ",
  );
});

test.each([
  ["SELECT YEAR(d) FROM t", "no such function: YEAR", "", true],
  ["SELECT YEAR(d) FROM t", "no such function: YEAR", "Use SQLite.", false],
  ["SELECT concat(a, b) FROM t", "no such function: concat", "Use SQLite.", true],
  ["SELECT YEAR(d), x FROM u", "no such table: u", "In MySQL", false],
  ["SELECT EXTRACT(YEAR FROM d) FROM t", 'near "FROM": syntax error', "", true],
  ["SELECT a,, b::int FROM t", 'near ",": syntax error', "", false],
  ["SELECT shuffle(a) FROM t", "no such function: shuffle", "", false],
  ["SELECT shuffle(a) FROM t", "no such function: shuffle", "For Snowflake", true],
  ["SELECT a FROM t WHERE -- ILIKE", "incomplete input", "", false],
])("%j with the error %j, for %j, is excused: %s", (code, error, statement, isExcused) => {
  expect(queries.explainError(code, error, statement) !== undefined).toBe(isExcused);
});

test("long and broken text is read in linear time", () => {
  for (const piece of [
    "'",
    "a(",
    "table a ",
    "CREATE TABLE a(",
    "| a ",
    " ",
    "\n",
    "; ",
    "SELECT ",
    "[",
    "UPDATE a ",
  ]) {
    const text = piece.repeat(100_000 / piece.length);
    const start = process.cpuUsage();
    queries.readStatement(text);
    queries.chooseQuery([{ code: text, introduction: "" }], {
      statement: text,
      schema: { tables: [], views: [] },
    });
    queries.explainError(text, 'near "x": syntax error', text);
    queries.readOrder(text);
    expect(process.cpuUsage(start).user / 1e6, JSON.stringify(piece)).toBeLessThan(2);
  }
});

const row = fc.array(fc.constantFrom(null, 0n, 1n, 1.5, "1"), { minLength: 3, maxLength: 3 });
const result = (rows) => ({ kind: "rows" as const, width: 3, rows });

test("rows match in any order of rows and columns, and not with one cell changed", () => {
  const columns = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
  const property = fc.property(fc.array(row, { minLength: 1 }), columns, (rows, order) => {
    const moved = rows.toReversed().map((each) => order.map((at) => each[at]));
    const groups = inAnyOrder(result(rows));
    expect(matches(result(moved), result(rows), groups)).toBe(true);
    expect(matches(result(moved.with(0, moved[0].with(0, "new"))), result(rows), groups)).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

test("opposite tie-breakers show the rows that tie", () => {
  const rows = (text) => [...text].map((letter) => [letter]);
  expect(findTies(rows("abcxde"), rows("cbaxed"))).toEqual([rows("abc"), rows("x"), rows("de")]);
});
