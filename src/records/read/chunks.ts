export interface Peeked<T> {
  head: T[];
  /** Every chunk, the head included. */
  all: AsyncGenerator<T>;
}

/** Looks at the first `size` bytes or characters of a stream without using them up. */
export async function peekChunks<T extends { length: number }>(
  source: AsyncIterable<T>,
  size: number,
): Promise<Peeked<T>> {
  const iterator = source[Symbol.asyncIterator]();
  const head: T[] = [];
  for (let seen = 0; seen < size; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    seen += next.value.length;
  }
  async function* all(): AsyncGenerator<T> {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { head, all: all() };
}

/** All chunks, or `undefined` as soon as they pass `limit`. */
export async function collectChunks<T extends { length: number }>(
  source: AsyncIterable<T>,
  limit: number,
): Promise<T[] | undefined> {
  const chunks: T[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return chunks;
}
