/** Small databases that are made from a schema, to tell queries apart. The same queries always get the same ones. */
import { times } from "../../base/lists.js";
import { shorten } from "../../base/text.js";
import type { Cell, Queries, Schema, Uses } from "../../languages/parts/queries.js";
import { pick, type Random, seededRandom, shuffled } from "../../stats/random.js";
import { type ColumnPlan, planTables, type TablePlan } from "./table-plans.js";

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
const SHARE = { wanted: 0.6, missing: 0.2 };
const TRIES_FOR_A_ROW = 6;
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
    return this.plans.some(({ table }) => table.hasRows);
  }

  /** The smallest first. */
  make(): MadeDatabase[] {
    if (this.plans.length === 0) return [];
    const all = SIZES.map((most, seed) => this.draw(most, { isTame: seed % 2 === 0 }, seededRandom(seed)));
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

  private draw(most: number, { isTame }: Pick<MadeDatabase, "isTame">, random: Random): MadeDatabase {
    const rows: Cell[][][] = [];
    const fill = (table: number): Cell[][] => {
      if (rows[table]) return rows[table];
      const own: Cell[][] = [];
      rows[table] = own;
      const { columns, keys } = this.plans[table] as TablePlan;
      const isChild = columns.some(({ parent }) => parent && parent.table !== table);
      for (const { parent } of columns) if (parent) fill(parent.table);
      // Parents are fewer, so that some have several children. A child's table may be empty.
      const size =
        isChild || this.plans.length === 1
          ? most - Math.floor(random() * 2)
          : 1 + Math.floor(random() * most);
      const unique = [
        ...keys,
        ...columns.flatMap(({ repeats, values, parent }, at) =>
          isTame && !repeats && !parent && this.readsRows && values.length >= size ? [[at]] : [],
        ),
      ];
      const draws = columns.map((column, at) => {
        const { parent } = column;
        const isKey = unique.some((key) => key.length === 1 && key[0] === at);
        const draw = parent
          ? () =>
              pickOrNull(
                (rows[parent.table] ?? []).map((row) => row[parent.column] ?? null),
                random,
              )
          : isKey
            ? drawUnique(column, random)
            : drawRepeating(column, most, random);
        return () => (!isTame && !column.isRequired && random() < SHARE.missing ? null : draw());
      });
      for (let tries = size * TRIES_FOR_A_ROW; own.length < size && tries > 0; tries--) {
        const row = draws.map((draw) => draw());
        const isComplete = columns.every(
          ({ isRequired, parent }, at) =>
            row[at] !== null || !(isRequired || (isTame && parent?.table !== table)),
        );
        const isNew = unique.every((key) => !own.some((other) => key.every((at) => other[at] === row[at])));
        if (isComplete && isNew) own.push(row);
      }
      return own;
    };
    return this.assemble(
      this.plans.map((_, table) => fill(table)),
      { isTame },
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

function pickOrNull(values: Cell[], random: Random): Cell {
  return pick(values, random) ?? null;
}

/** From so few values that they repeat and tie. */
function drawRepeating({ values, wanted }: ColumnPlan, most: number, random: Random): () => Cell {
  const few = (all: Cell[]): Cell[] => shuffled(all, random).slice(0, 2 + Math.floor((random() * most) / 2));
  const [usual, favoured] = [few(values), few(wanted)];
  return () => pickOrNull(favoured.length > 0 && random() < SHARE.wanted ? favoured : usual, random);
}

function drawUnique({ values, wanted }: ColumnPlan, random: Random): () => Cell {
  const left = [...values];
  let more = 100;
  return () => {
    if (wanted.length > 0 && random() < SHARE.wanted) return pickOrNull(wanted, random);
    const [next] = left.splice(Math.floor(random() * Math.min(3, left.length)), 1);
    return next ?? (typeof values[0] === "number" ? more++ : pickOrNull(values, random));
  };
}
