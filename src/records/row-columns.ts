import { RowProblem } from "../base/errors.js";
import { shorten } from "../base/text.js";
import { type FieldName, normaliseName, OTHER_NAMES } from "./field-names.js";
import { listInCell, structureIn } from "./read/list-cell.js";
import type { Row } from "./row.js";

const LIST_COLUMNS =
  /^(code_list|solutions|responses|completions|generations|messages|files|references?|instructions|instruction_list|images|labels|graded_list|output_list|predictions|predict|conversations)$/;

/** Finds fields among a row's columns, and remembers which columns are left to carry through. */
export class RowColumns<Field extends string = FieldName> {
  private readonly byName = new Map<string, string>();
  private readonly taken = new Set<string>();
  private readonly reserved: Set<string>;
  private free: readonly string[] | undefined;

  constructor(
    private readonly row: Row,
    private readonly chosen: Partial<Record<Field, string>>,
    private readonly otherNames: Record<string, readonly string[]> = OTHER_NAMES,
  ) {
    for (const key of Object.keys(row.values)) {
      const name = normaliseName(key);
      if (key === name || !this.byName.has(name)) this.byName.set(name, key);
    }
    this.reserved = new Set(Object.values(chosen as Record<string, string>).map(normaliseName));
  }

  /** The column that the user chose wins, then the field's own name, then its other names if their type is right. */
  take<T>(field: Field, read: (value: unknown) => T | undefined, expected: string): T | undefined {
    const choice = this.choiceFor(field);
    const own = choice ?? field;
    if ((choice || !this.reserved.has(field)) && !isBlank(this.peek(own))) {
      const value = this.takeColumn(own, read);
      if (value !== undefined) return value;
      const found = shorten(JSON.stringify(this.peek(own)), 60);
      throw new RowProblem(
        `"${this.byName.get(own)}" should be ${expected}, but is ${found}. Fix it, or name another column with --column ${field}=NAME.`,
      );
    }
    const names = this.namesOf(field);
    const value = this.takeFirst(names.slice(1), read);
    // A field's own column is not one of the "other columns", even when it is blank.
    if (this.has(own) && !this.reserved.has(own) === !choice) this.taken.add(this.byName.get(own) as string);
    return value;
  }

  /** A blank column of this name is not carried through. */
  takeBlank(name: string): void {
    if (this.has(name) && !this.isFilled(name)) this.taken.add(this.byName.get(name) as string);
  }

  takeFirst<T>(names: readonly string[], read: (value: unknown) => T | undefined): T | undefined {
    for (const name of names) {
      const value =
        !this.has(name) || this.reserved.has(name) || isBlank(this.peek(name))
          ? undefined
          : this.takeColumn(name, read);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** Whether one of these columns is there but empty: a model that wrote nothing is a sample, not a bad row. */
  takeEmpty(names: readonly string[]): boolean {
    // SWE-bench writes null for an agent that gave up; elsewhere null is lost data.
    const name = names.find(
      (name) => this.peek(name) === "" || (name === "model_patch" && this.peek(name) === null),
    );
    if (name) this.taken.add(this.byName.get(name) as string);
    return name !== undefined;
  }

  isChosen(field: Field): boolean {
    return this.choiceFor(field) !== undefined;
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  isFilled(name: string): boolean {
    return this.has(name) && !isBlank(this.row.values[this.byName.get(name) as string]);
  }

  /** The names of the columns that the user chose for no field. */
  freeNames(): readonly string[] {
    this.free ??= [...this.byName.keys()].filter((name) => !this.reserved.has(name));
    return this.free;
  }

  get file(): string {
    return this.row.place.file;
  }

  get isFromTable(): boolean {
    return Boolean(this.row.fromTable);
  }

  peek(name: string): unknown {
    const key = this.byName.get(name);
    const value = key === undefined ? undefined : this.row.values[key];
    const mayBeList = this.row.fromTable && typeof value === "string" && LIST_COLUMNS.test(name);
    if (!mayBeList) return value;
    return name === "files" ? structureIn(value) : (listInCell(value) ?? value);
  }

  /** The exact text of a column that holds a list or an object. */
  exact(name: string): string {
    const key = this.byName.get(name) as string;
    return this.row.exact?.(key) ?? JSON.stringify(this.row.values[key]);
  }

  rest(): Record<string, unknown> {
    return Object.fromEntries(Object.entries(this.row.values).filter(([key]) => !this.taken.has(key)));
  }

  namesOf(field: Field): readonly string[] {
    const choice = this.choiceFor(field);
    return choice ? [choice] : [field, ...(this.otherNames[field] ?? [])];
  }

  /** A choice applies to the rows that have the column, since samples and tasks share one set of choices. */
  private choiceFor(field: Field): string | undefined {
    const choice = this.chosen[field];
    const name = choice && normaliseName(choice);
    return name && this.has(name) ? name : undefined;
  }

  private takeColumn<T>(name: string, read: (value: unknown) => T | undefined): T | undefined {
    const value = read(this.peek(name));
    if (value !== undefined) this.taken.add(this.byName.get(name) as string);
    return value;
  }
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}
