export interface Recent<T> {
  /** Makes it unless it is kept. A failure is not kept. */
  get(key: string, make: () => Promise<T>): Promise<T>;
  put(key: string, value: Promise<T>): void;
}

/** Keeps the `most` results that were used last. */
export function recent<T>(most: number): Recent<T> {
  const kept = new Map<string, Promise<T>>();
  const put = (key: string, value: Promise<T>): void => {
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > most) kept.delete(kept.keys().next().value as string);
    value.catch(() => kept.get(key) === value && kept.delete(key));
  };
  return {
    get(key, make) {
      const value = kept.get(key) ?? make();
      put(key, value);
      return value;
    },
    put,
  };
}

const MOST_TEXTS = 200;
const LONGEST_TEXT = 10_000;

/** For a reading of text that several parts ask for in turn. They share its result, so none may change it. */
export function readOnce<T, Rules = void>(
  read: (text: string, rules: Rules) => T,
): (text: string, rules: Rules) => T {
  const kept = new Map<string, { rules: Rules; result: T }>();
  return (text, rules) => {
    const known = kept.get(text);
    if (known && known.rules === rules) return known.result;
    const result = read(text, rules);
    if (text.length <= LONGEST_TEXT) kept.set(text, { rules, result });
    if (kept.size > MOST_TEXTS) kept.delete(kept.keys().next().value as string);
    return result;
  };
}
