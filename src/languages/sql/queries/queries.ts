import type { Queries } from "../../parts/queries.js";
import { holdsDatabase } from "../database-file.js";
import { chooseQuery } from "./choose-query.js";
import { explainError, explainResult } from "./dialects.js";
import { readOrder } from "./order.js";
import { findPitfalls } from "./pitfalls.js";
import { readStatement } from "./read-statement.js";
import { showCell, writeScript } from "./script.js";
import { normalise } from "./text.js";
import { CLOCK, findUses } from "./uses.js";

const RANDOM = /\brandom\w*\s*\(/i;
const MISSING = /^no such (?<kind>table|column): (?:.*\.)?(?<name>.+)/;

export const queries: Queries = {
  holdsDatabase,
  readStatement,
  chooseQuery,
  normalise,
  readOrder,
  isVolatile: (code) => CLOCK.test(code) || RANDOM.test(code),
  findUses,
  writeScript,
  reverseScript: (script) => `${script}\nPRAGMA reverse_unordered_selects = ON;`,
  showCell,
  explainError,
  explainResult,
  findMissingName: (error) => MISSING.exec(error)?.groups as ReturnType<Queries["findMissingName"]>,
  findPitfalls,
};
