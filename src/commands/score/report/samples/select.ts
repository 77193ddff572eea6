/** What a query of the table means. `report.html` runs both functions from their source, so each may use nothing outside itself. */
import type { Entry, Facts, Row } from "./entries.js";

/** The fields of the table's form. `line` asks for one sample alone. */
export type Query = Partial<
  Record<
    | "search"
    | "model"
    | "outcome"
    | "disagree"
    | "metric"
    | "min"
    | "max"
    | "against"
    | "sort"
    | "order"
    | "page"
    | "line",
    string
  >
>;

/** Numbers sort before texts. No value is neither low nor high, and comes last either way. */
export type SortKey = number | string | null;

export interface Rules {
  /** Whether the query may leave some rows out. */
  isNarrowed: boolean;
  /** In lower case. A row's text must have them all. */
  words: string[];
  /** Whether a row passes the filters. */
  fits(facts: Facts): boolean;
  /** Absent for the order of the input. */
  keyOf?(row: Row): SortKey;
  isDescending: boolean;
  /** Which of so many matches the page shows: `from` up to `to`. */
  place(matches: number): { from: number; to: number; page: number; pages: number };
}

export interface Selection {
  /** Those of the page. */
  entries: Row[];
  matches: number;
  /** From 1. */
  page: number;
  pages: number;
  /** The share of the rows that a search has been through, while that is not all. */
  searched?: number;
}

export function readQuery(query: Query): Rules {
  const pageSize = 50;
  const disagreement = 0.5;
  const { search = "", model, outcome, disagree, min, max, against, sort, line } = query;
  const metric = Number(query.metric ?? 0);
  return {
    isNarrowed: Object.entries(query).some(
      ([name, value]) => value && !["sort", "order", "page"].includes(name),
    ),
    words: search.toLowerCase().match(/\S+/g) ?? [],
    fits(entry) {
      const { value = null, gap } = entry.cells[metric] ?? {};
      if (line && entry.line !== Number(line)) return false;
      if (disagree && !entry.outcomes.includes(disagree)) return false;
      if (model && entry.model !== model) return false;
      if (outcome === "scored" && entry.outcomes.includes("unscored")) return false;
      if (outcome && outcome !== "scored" && !entry.outcomes.includes(outcome)) return false;
      if (min && (value === null || value < Number(min))) return false;
      if (max && (value === null || value > Number(max))) return false;
      if (!against) return true;
      if (gap === undefined) return false;
      const side = Math.abs(gap) < disagreement ? "near" : gap > 0 ? "above" : "below";
      return against === "far" ? side !== "near" : side === against;
    },
    keyOf: sort
      ? ({ id, model, grade, label, cells }) => {
          const name = sort === "id" ? id : sort === "model" ? model : undefined;
          // Padded, so that task 10 comes after task 9.
          const padded = name?.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
          return padded ?? (sort === "label" ? (grade ?? label) : cells[Number(sort)]?.value) ?? null;
        }
      : undefined,
    isDescending: query.order === "descending",
    place(matches) {
      const pages = Math.max(1, Math.ceil(matches / pageSize));
      const page = Math.min(pages, Math.max(1, Math.trunc(Number(query.page)) || 1));
      return { from: (page - 1) * pageSize, to: page * pageSize, page, pages };
    },
  };
}

/** For rows that are all in memory. */
export function select(all: Entry[], { words, fits, keyOf, isDescending, place }: Rules): Selection {
  const sign = isDescending ? -1 : 1;
  const found = all
    .filter((entry) => fits(entry) && words.every((word) => entry.text.includes(word)))
    .map((entry) => ({ entry, key: keyOf?.(entry) ?? null }))
    .sort(({ key: a }, { key: b }) => {
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return (typeof a === typeof b ? a < b : typeof a === "number") ? -sign : sign;
    });
  const { from, to, page, pages } = place(found.length);
  return { entries: found.slice(from, to).map(({ entry }) => entry), matches: found.length, page, pages };
}
