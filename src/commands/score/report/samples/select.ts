import type { Entry } from "./entries.js";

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

export interface Selection {
  /** Those of the page. */
  entries: Entry[];
  matches: number;
  /** From 1. */
  page: number;
  pages: number;
}

/** The server runs this, and so does `report.html`, from its source. So it may use nothing outside itself. */
export function select(all: Entry[], query: Query): Selection {
  const pageSize = 50;
  const disagreement = 0.5;
  const { search = "", model, outcome, disagree, min, max, against, sort, line } = query;
  const metric = Number(query.metric ?? 0);
  const words = search.toLowerCase().match(/\S+/g) ?? [];

  const found = all.filter((entry) => {
    const { value = null, gap } = entry.cells[metric] ?? {};
    if (line && String(entry.line) !== line) return false;
    if (disagree && !entry.outcomes.includes(disagree)) return false;
    if (model && entry.model !== model) return false;
    if (outcome === "scored" && entry.outcomes.includes("unscored")) return false;
    if (outcome && outcome !== "scored" && !entry.outcomes.includes(outcome)) return false;
    if (min && (value === null || value < Number(min))) return false;
    if (max && (value === null || value > Number(max))) return false;
    if (against) {
      if (gap === undefined) return false;
      const side = Math.abs(gap) < disagreement ? "near" : gap > 0 ? "above" : "below";
      if (against === "far" ? side === "near" : side !== against) return false;
    }
    return words.every((word) => entry.text.includes(word));
  });

  let sorted = found;
  if (sort) {
    const sign = query.order === "descending" ? -1 : 1;
    const keyed = found.map((entry) => {
      const { id, model, grade, label, cells } = entry;
      const name = sort === "id" ? id : sort === "model" ? model : undefined;
      // Padded, so that task 10 comes after task 9.
      const padded = name?.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
      return {
        entry,
        key: padded ?? (sort === "label" ? (grade ?? label) : cells[Number(sort)]?.value) ?? null,
      };
    });
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === b) return 0;
      // No verdict is neither low nor high, and comes last either way.
      if (a === null || b === null) return a === null ? 1 : -1;
      if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
      return a < b ? -sign : sign;
    });
    sorted = keyed.map(({ entry }) => entry);
  }

  const pages = Math.max(1, Math.ceil(found.length / pageSize));
  const page = Math.min(pages, Math.max(1, Math.trunc(Number(query.page)) || 1));
  return {
    entries: sorted.slice((page - 1) * pageSize, page * pageSize),
    matches: found.length,
    page,
    pages,
  };
}
