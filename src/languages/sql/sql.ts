import type { Language } from "../language.js";

export const sql: Language = {
  name: "sql",
  title: "SQL",
  aliases: [],
  extension: "sql",
  signs: {
    telling: [
      /^\s*\(?(?:SELECT|select)\s(?:[\s\S]{0,2000}?\s)?(?:FROM|from)\s+[\w("`[]/,
      /^\s*(?:CREATE (?:TABLE|VIEW|(?:UNIQUE )?INDEX|OR REPLACE|TRIGGER)|ALTER TABLE|INSERT INTO|DELETE FROM|UPDATE \S+\s+SET|WITH (?:RECURSIVE )?\w+ AS ?\()/,
      /^\s*(?:create table \w+ ?\(|insert into \w+ ?(?:\(|values)|update \w+\s+set \w+ ?=|with \w+ as ?\()/,
    ],
    rank: 15,
  },
};
