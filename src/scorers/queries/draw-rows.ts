/** Draws the rows of one table of a made database. */
import type { Cell } from "../../languages/parts/queries.js";
import { pick, type Random, shuffled } from "../../stats/random.js";
import { type ColumnPlan, haveRows, type TablePlan } from "./table-plans.js";

export interface Drawing {
  /** The most rows in a table. */
  most: number;
  isTame: boolean;
  random: Random;
}

/** How often a cell is a value that a query compares it with, and how often it is NULL. */
const SHARE = { wanted: 0.6, missing: 0.2 };
const TRIES_FOR_A_ROW = 6;

/** Adds to `rows[table]`. The tables that it links to have their rows by now. */
export function drawRows(plans: TablePlan[], table: number, rows: Cell[][][], drawing: Drawing): void {
  const { most, isTame, random } = drawing;
  const { columns, keys } = plans[table] as TablePlan;
  const own = rows[table] as Cell[][];
  const isChild = columns.some(({ parent }) => parent && parent.table !== table);
  // Parents are fewer, so that some have several children. A child's table may be empty.
  const size =
    isChild || plans.length === 1 ? most - Math.floor(random() * 2) : 1 + Math.floor(random() * most);
  const staysUnique = ({ repeats, values, parent }: ColumnPlan): boolean =>
    isTame && !repeats && !parent && haveRows(plans) && values.length >= size;
  const unique = [...keys, ...columns.flatMap((column, at) => (staysUnique(column) ? [[at]] : []))];

  const drawValue = (column: ColumnPlan, at: number): (() => Cell) => {
    const { parent } = column;
    if (parent) return () => pick(rows[parent.table] ?? [], random)?.[parent.column] ?? null;
    const isKey = unique.some((key) => key.length === 1 && key[0] === at);
    return isKey ? drawUnique(column, random) : drawRepeating(column, most, random);
  };
  const draws = columns.map((column, at) => {
    const draw = drawValue(column, at);
    return () => (!isTame && !column.isRequired && random() < SHARE.missing ? null : draw());
  });
  // The first row of a table that links to itself has nothing to link to.
  const mayBeNull = columns.map(
    ({ isRequired, parent }) => !isRequired && (!isTame || parent?.table === table),
  );
  for (let tries = size * TRIES_FOR_A_ROW; own.length < size && tries > 0; tries--) {
    const row = draws.map((draw) => draw());
    const isNew = unique.every((key) => !own.some((other) => key.every((at) => other[at] === row[at])));
    if (isNew && row.every((cell, at) => cell !== null || mayBeNull[at])) own.push(row);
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
