import type { Dataset } from "../dataset.js";

/** In AXIOM's rows `score` is the true grade. Anywhere else it is some judge's. */
export const axiom: Dataset = {
  layout: (columns) =>
    ["inst", "code", "lang"].every((name) => columns.has(name)) && !columns.isChosen("label")
      ? { implies: { label: columns.peek("score") ?? undefined } }
      : undefined,
};
