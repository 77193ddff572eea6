const BITS = 12;
const PAGE = 2 ** BITS;
const NARROW_FIRST = [Uint8Array, Uint32Array, Float32Array];

/** A list of millions of numbers, in as few bytes as hold them exactly. An array would also leave copies behind as it grew. */
export class Numbers {
  length = 0;
  private readonly full: ArrayLike<number>[] = [];
  private readonly last = new Float64Array(PAGE);

  push(value: number): void {
    this.last[this.length++ % PAGE] = value;
    if (this.length % PAGE === 0) this.full.push(narrowed(this.last));
  }

  /** `index` must be below `length`. */
  at(index: number): number {
    return (this.full[index >>> BITS] ?? this.last)[index & (PAGE - 1)] as number;
  }
}

function narrowed(page: Float64Array): ArrayLike<number> {
  for (const Page of NARROW_FIRST) {
    const copy = new Page(page);
    if (page.every((value, at) => Object.is(value, copy[at]))) return copy;
  }
  return page.slice();
}
