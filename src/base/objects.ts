export function without<T extends object>(object: T, keys: readonly string[]): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key))) as Partial<T>;
}

export function only<T extends object>(object: T, keys: readonly string[]): Partial<T> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key))) as Partial<T>;
}

/** The value as a reader of its JSON file would get it, so that callers of the library get exactly that. */
export function asStored<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
