import type { Language } from "../language.js";
import { syntax } from "./syntax.js";

export const sql: Language = {
  name: "sql",
  title: "SQL",
  aliases: [
    "sqlite",
    "sqlite3",
    "mysql",
    "mariadb",
    "postgresql",
    "postgres",
    "pgsql",
    "tsql",
    "t-sql",
    "mssql",
    "plsql",
  ],
  extension: "sql",
  isAuxiliary: true,
  signs: {
    telling: [
      /^\s*\(?(?:SELECT|select)\s(?:[\s\S]{0,2000}?\s)?(?:FROM|from)\s+[\w("`[]/,
      /^\s*(?:CREATE (?:TABLE|VIEW|(?:UNIQUE )?INDEX|OR REPLACE|TRIGGER)|ALTER TABLE|INSERT INTO|DELETE FROM|UPDATE \S+\s+SET|WITH (?:RECURSIVE )?\w+ AS ?\()/,
      /^\s*(?:create table \w+ ?\(|insert into \w+ ?(?:\(|values)|update \w+\s+set \w+ ?=|with \w+ as ?\()/,
    ],
    rank: 15,
  },
  syntax,
  runner: async () => (await import("./toolchain.js")).toolchain,
  queries: async () => (await import("./queries/queries.js")).queries,
};
