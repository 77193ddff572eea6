/** Tells a query that is wrong from one that is written for another system, or for a newer SQLite. */
import { shorten } from "../../../base/text.js";
import { readSource } from "./text.js";

const OTHER_SYSTEM =
  /\b(?:MySQL|MariaDB|Postgres(?:ql)?|SQL Server|MS ?SQL|T-SQL|PL\/(?:pg)?SQL|Oracle|BigQuery|Snowflake|Redshift|DuckDB|ClickHouse|Spark ?SQL|HiveQL|Trino|Presto|Db2)\b/i;

const anyOf = (names: string): string => names.trim().split(/\s+/).join("|");
const FOREIGN_FUNCTIONS = anyOf(`
  year month day quarter week hour minute second dayofweek dayofmonth dayofyear dayname monthname weekday yearweek last_day
  now curdate curtime getdate getutcdate sysdate current_date current_timestamp age date_\\w+ dateadd datediff datepart datename
  datetrunc datefromparts eomonth adddate subdate add_months months_between timestampdiff timestampadd timestamp_\\w+ make_date
  str_to_date from_unixtime unix_timestamp to_\\w+ convert try_cast try_convert safe_cast safe_divide len char_length
  character_length left right mid lcase ucase initcap lpad rpad reverse repeat locate charindex strpos split_part string_split
  substring_index find_in_set field translate stuff ascii chr md5 regexp_\\w+ nvl nvl2 isnull decode greatest least truncate rand
  std stddev\\w* stdev\\w* variance var_\\w+ corr median percentile\\w* listagg array_\\w+ bool_and bool_or any_value count_if countif
  json_agg json_arrayagg json_build_object json_value unnest generate_series rollup cube grouping top any some`);
/** What SQLite has only in recent versions, or only in some builds. */
const RECENT_FUNCTIONS = anyOf(`
  concat concat_ws string_agg if iif format unixepoch timediff unhex octet_length substring jsonb\\w* ceil ceiling floor trunc
  pow power sqrt exp ln log log2 log10 mod sign pi sin cos tan acos asin atan2? radians degrees`);

/** In a shape. Each reaches as far as the word at which SQLite stops, or to just before it. */
const RECENT = [
  new RegExp(String.raw`\b(?:${RECENT_FUNCTIONS})(?=\s*\()`, "gi"),
  /\b(?:group_concat|string_agg)\s*\([^;]{0,200}?\bORDER\b/gi,
  /\b(?:RIGHT|FULL)\s+(?:OUTER\s+)?JOIN\b|\bRETURNING\b|->>?|\bIS\s+(?:NOT\s+)?DISTINCT\b/gi,
];
const FOREIGN = [
  new RegExp(String.raw`\b(?:${FOREIGN_FUNCTIONS})\s*\(`, "gi"),
  /\b(?:EXTRACT|SUBSTRING|TRIM|POSITION)\s*\([^;]{0,80}?\b(?:FROM|IN)\b/gi,
  /\bCOUNT\s*\(\s*DISTINCT\b[^();]{0,200},|\barray_agg\s*\([^;]{0,200}?\bORDER\b/gi,
  /::|@\w+|#|\s!?~\*?\s|<=>|\bN"+|\bARRAY"+|\b(?:DATE|TIMESTAMP)\s+"+|\bINTERVAL\s+[\d"(-]/gi,
  /\b(?:ILIKE|RLIKE|REGEXP|SIMILAR\s+TO|DIV|MINUS|QUALIFY|LATERAL|SEPARATOR|(?:UN)?PIVOT|SYSDATE|ROWNUM|DUAL)\b/gi,
  /\b(?:TOP\s+\d+|DISTINCT\s+ON|FETCH\s+(?:FIRST|NEXT)|OFFSET\s+\d+\s+ROWS?|WITHIN\s+GROUP|AT\s+TIME\s+ZONE)\b/gi,
  /\b(?:WITH\s+ROLLUP|GROUPING\s+SETS|GROUP\s+BY\s+ALL|(?:CROSS|OUTER)\s+APPLY|CONNECT\s+BY|(?:EXCEPT|INTERSECT)\s+ALL)\b/gi,
  /[<>=]\s*(?:ALL|ANY|SOME)\s*\(|\)\s*(?:UNION(?:\s+ALL)?|INTERSECT|EXCEPT)\s*\(|\)\s*AS\s+\w+\s*\(/gi,
  /\b(?:dbo|public|information_schema|pg_catalog|sys)\.\w+/gi,
  /\bDELETE\s+\w+\s+FROM\b|\bDELETE\s+FROM\s+\w+\s+(?:\w+\s+){0,2}(?:USING|WHERE(?<!FROM\s+\w+\s+WHERE))\b/gi,
  /\bUPDATE\s+\w+\s+(?:(?:\w+\s+){0,3}JOIN|\w+\s+SET)\b|\bSET\s+\w+\./gi,
  /\b(?:ON\s+DUPLICATE|INSERT\s+IGNORE|MERGE\s+INTO|TRUNCATE\s+TABLE|DECLARE|AUTO_INCREMENT)\b/gi,
  /\bCREATE\s+(?:OR\s+(?:REPLACE|ALTER)|FUNCTION|PROCEDURE|MATERIALIZED)\b/gi,
];
const CULPRIT =
  /^(?:near "(?<near>.*)": syntax error|unrecognized token: "(?<token>.*)"|no such \w+: (?<name>.*)|wrong number of arguments to function (?<called>\w+)|(?<join>RIGHT) and FULL)/s;
/** These are mistakes on every system. */
const PLAIN_MISTAKE =
  /^(?:no such (?:table|column)|ambiguous column|misuse of|incomplete input|SELECTs to the left)/;
const NEXT_WORD = /^\s*(?:[\w.]+|"+|\S)/;

/** What SQLite runs without complaint, and with another meaning. */
const SILENT: { sign: RegExp; systems: RegExp; what: string }[] = [
  { sign: /\//, systems: /MySQL|Maria|Oracle|BigQuery|Snowflake|DuckDB|Spark/i, what: "dividing integers" },
  { sign: /\|\|/, systems: /MySQL|Maria/i, what: "||" },
  { sign: /\bAS\s+(?:DATE|TIME|DECIMAL|NUMERIC)/i, systems: /./, what: "a cast to a date or a decimal" },
  { sign: /date\w{0,30}\s*[+-]\s*\w/i, systems: /./, what: "arithmetic on dates" },
  { sign: /"\s*\+|\+\s*"/, systems: /SQL Server|MS ?SQL|T-SQL/i, what: "adding texts" },
];

export function explainError(code: string, error: string, statement: string): string | undefined {
  const system = findOtherSystem(statement);
  const isForSqlite = !system && /\bsqlite/i.test(statement);
  const recent = findFeature(RECENT, code, error);
  if (recent) return `The query uses ${recent}, which this version of SQLite lacks: ${error}`;
  const foreign = !isForSqlite && findFeature(FOREIGN, code, error);
  if (foreign) return `The query is in another dialect than SQLite's, going by ${foreign}: ${error}`;
  return system && !PLAIN_MISTAKE.test(error) && /\b(?:SELECT|FROM|SET|INTO|TABLE)\b/i.test(code)
    ? `The task is for ${system}, and SQLite cannot run the query: ${error}`
    : undefined;
}

export function explainResult(code: string, statement: string): string | undefined {
  const system = findOtherSystem(statement);
  const { shape } = readSource(code);
  const found = system && SILENT.find(({ sign, systems }) => systems.test(system) && sign.test(shape));
  return found
    ? `The task is for ${system}, where ${found.what} means something else than in SQLite.`
    : undefined;
}

/** A task that also names SQLite may be a translation, or may allow either. */
function findOtherSystem(statement: string): string | undefined {
  return /\bsqlite/i.test(statement) ? undefined : OTHER_SYSTEM.exec(statement)?.[0];
}

/** A feature counts only if the error is about it, so that it cannot excuse another mistake. */
function findFeature(signs: RegExp[], code: string, error: string): string | undefined {
  const named = Object.values(CULPRIT.exec(error)?.groups ?? {}).find(Boolean);
  const culprit = (named ?? (/\bbinding/i.test(error) ? "@" : undefined))?.toLowerCase();
  if (culprit === undefined) return undefined;
  const { shape } = readSource(code);
  for (const sign of signs)
    for (const { 0: found, index } of shape.matchAll(sign)) {
      const end = index + found.length;
      const next = NEXT_WORD.exec(shape.slice(end, end + 200))?.[0] ?? "";
      // A function that SQLite has is no reason for an error in its arguments.
      const reach = signs === RECENT && next.trim() === "(" ? end : end + next.length;
      if (holdsWord(code.slice(index, reach).toLowerCase(), culprit))
        return `\`${shorten(code.slice(index, end).trim().replace(/\s+/g, " "), 40)}\``;
    }
  return undefined;
}

function holdsWord(text: string, word: string): boolean {
  return /^\w+$/.test(word) ? text.split(/\W+/).includes(word) : text.includes(word);
}
