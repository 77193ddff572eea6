import { AssizeError } from "../base/errors.js";
import { type ColumnMap, normaliseName } from "./field-names.js";
import type { Row } from "./row.js";

/** The `--column` choices that no row has had so far. A misspelt one would otherwise pass unnoticed. */
export class UnseenColumns {
  private readonly choices: Map<string, string>;

  constructor(columns: ColumnMap) {
    this.choices = new Map(
      Object.entries(columns).map(([field, name]) => [normaliseName(name), `${field}=${name}`]),
    );
  }

  see({ values }: Row): void {
    if (this.choices.size > 0) for (const key of Object.keys(values)) this.choices.delete(normaliseName(key));
  }

  /** For when all rows have been seen. */
  check(): void {
    const [unseen] = this.choices.values();
    if (unseen) throw new AssizeError(`--column ${unseen}: no row has such a column. Check its spelling.`);
  }
}
