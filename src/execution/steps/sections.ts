/** Cuts a stream of output at a marker, which may arrive in pieces. */
export class Sections {
  private readonly ended: string[] = [];
  private pieces: Buffer[] = [];
  /** The latest bytes, which may be the start of a marker. */
  private tail: Buffer = Buffer.alloc(0);

  /** The marker is ASCII. */
  constructor(private readonly marker: string) {}

  /** How many sections have had their marker. */
  get complete(): number {
    return this.ended.length;
  }

  push(chunk: Buffer): void {
    let rest = Buffer.concat([this.tail, chunk]);
    for (let at = rest.indexOf(this.marker); at >= 0; at = rest.indexOf(this.marker)) {
      this.ended.push(Buffer.concat([...this.pieces, rest.subarray(0, at)]).toString());
      this.pieces = [];
      rest = rest.subarray(at + this.marker.length);
    }
    const sure = Math.max(0, rest.length - this.marker.length);
    this.pieces.push(rest.subarray(0, sure));
    this.tail = rest.subarray(sure);
  }

  /** Of the section that has not ended, as much as has come. */
  text(index: number): string {
    return (
      this.ended[index] ??
      (index === this.complete ? Buffer.concat([...this.pieces, this.tail]).toString() : "")
    );
  }
}
