const BITS = 14;
const PAGE = 2 ** BITS;

/** A list of millions of numbers. An array would leave its smaller copies behind as it grew, and take three times the room. */
export class Numbers {
  length = 0;
  private readonly pages: (Float64Array | Uint32Array)[] = [];

  constructor(private readonly Page: Float64ArrayConstructor | Uint32ArrayConstructor = Float64Array) {}

  push(value: number): void {
    if (this.length % PAGE === 0) this.pages.push(new this.Page(PAGE));
    (this.pages.at(-1) as Float64Array)[this.length++ % PAGE] = value;
  }

  /** `index` must be below `length`. */
  at(index: number): number {
    return (this.pages[index >>> BITS] as Float64Array)[index & (PAGE - 1)] as number;
  }
}
