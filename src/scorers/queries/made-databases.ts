/** Small databases that are made from a schema, to tell queries apart. The same queries always get the same ones. */
import { times } from "../../base/lists.js";
import { shorten } from "../../base/text.js";
import type { Cell, Queries, Schema, Uses } from "../../languages/parts/queries.js";
import { seededRandom } from "../../stats/random.js";
import { type Drawing, drawRows } from "./draw-rows.js";
import { haveRows, planTables, type TablePlan } from "./table-plans.js";

export interface MadeDatabase {
  script: string;
  /** For each table. */
  rows: Cell[][][];
  /** It has no NULL, and repeats a value only where the task's own rows do. */
  isTame: boolean;
  size: number;
}

/** The most rows in a table, for each database. Many tiny ones come first, so that little is left to shrink. */
const SIZES = [1, 2, 2, 3, 3, 3, 4, 4, 6, 10].flatMap((size) => times(4, () => size));
const MOST_ROUNDS = 8;
const LONGEST_SHOWN = 600;

export class DatabaseMaker {
  private readonly uses: Uses;
  private readonly plans: TablePlan[];

  constructor(
    codes: string[],
    schema: Schema,
    private readonly queries: Queries,
  ) {
    // The order of the samples must not show in the databases.
    this.uses = queries.findUses(codes.toSorted(), schema);
    this.plans = planTables(this.uses);
  }

  /** Whether the task's own database has rows in a table that the queries read. */
  get readsRows(): boolean {
    return haveRows(this.plans);
  }

  /** The smallest first. */
  make(): MadeDatabase[] {
    if (this.plans.length === 0) return [];
    const all = SIZES.map((most, seed) =>
      this.draw({ most, isTame: seed % 2 === 0, random: seededRandom(seed) }),
    );
    return [...new Map(all.map((each) => [each.script, each])).values()].sort((a, b) => a.size - b.size);
  }

  /** Takes rows away for as long as `holds` does. That is asked of many databases at once, since each question costs a process. */
  async shrink(
    start: MadeDatabase,
    holds: (databases: MadeDatabase[]) => Promise<boolean[]>,
  ): Promise<MadeDatabase> {
    let smallest = start;
    for (let round = 0; round < MOST_ROUNDS && smallest.size > 1; round++) {
      const smaller = this.listSmaller(smallest);
      const answers = await holds(smaller);
      const next = smaller.find((_, at) => answers[at]);
      if (!next) break;
      smallest = next;
    }
    return smallest;
  }

  /** Such as `users(id, name): (1, 'Ann'); orders: empty`. */
  show({ rows }: MadeDatabase): string {
    const tables = this.plans.map(({ table, columns }, at) => {
      const own = (rows[at] ?? []).map((row) => `(${row.map(this.queries.showCell).join(", ")})`);
      const names = columns.map(({ name }) => name).join(", ");
      return own.length === 0 ? `${table.name}: empty` : `${table.name}(${names}): ${own.join(", ")}`;
    });
    return shorten(tables.join("; "), LONGEST_SHOWN);
  }

  /** Without one row, or without half of a table. The smallest come first. */
  private listSmaller({ rows, isTame }: MadeDatabase): MadeDatabase[] {
    const smaller = rows.flatMap((own, table) => {
      const half = own.length >> 1;
      const halves = half > 1 ? [own.slice(0, half), own.slice(half)] : [];
      return [...halves, ...own.map((_, at) => own.toSpliced(at, 1))].map((left) =>
        this.assemble(this.withoutOrphans(rows.with(table, left)), { isTame }),
      );
    });
    return smaller.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size);
  }

  private draw(drawing: Drawing): MadeDatabase {
    const rows: Cell[][][] = [];
    const fill = (table: number): Cell[][] => {
      if (rows[table]) return rows[table];
      // Tables that link to each other meet this empty list, and not an endless loop.
      const own: Cell[][] = [];
      rows[table] = own;
      for (const { parent } of this.plans[table]?.columns ?? []) if (parent) fill(parent.table);
      drawRows(this.plans, table, rows, drawing);
      return own;
    };
    return this.assemble(
      this.plans.map((_, table) => fill(table)),
      drawing,
    );
  }

  private withoutOrphans(rows: Cell[][][]): Cell[][][] {
    const kept = this.plans.map(({ columns }, table) =>
      (rows[table] ?? []).filter((row) =>
        columns.every(
          ({ parent }, at) =>
            !parent ||
            row[at] === null ||
            rows[parent.table]?.some((other) => other[parent.column] === row[at]),
        ),
      ),
    );
    return kept.flat().length === rows.flat().length ? kept : this.withoutOrphans(kept);
  }

  private assemble(rows: Cell[][][], { isTame }: Pick<MadeDatabase, "isTame">): MadeDatabase {
    const tables = this.plans.map(({ table, columns }, at) => ({
      table,
      columns: columns.map(({ name }) => name),
      rows: rows[at] ?? [],
    }));
    return {
      script: this.queries.writeScript(tables, this.uses.views),
      rows,
      isTame,
      size: rows.flat().length,
    };
  }
}
