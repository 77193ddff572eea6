/** Cuts a stream into pieces that each start with their length. */
export class Unframer {
  private chunks: Buffer[] = [];
  private size = 0;
  private wanted: number;

  /** The length is the last four of the `headerBytes`. */
  constructor(private readonly headerBytes: number) {
    this.wanted = headerBytes;
  }

  /** The size of the piece that is arriving, header included. */
  get awaited(): number {
    return this.wanted;
  }

  /** The pieces that this chunk completes, each with its header. */
  push(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < this.wanted) return [];
    const data = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    const pieces: Buffer[] = [];
    let at = 0;
    for (;;) {
      const hasHeader = data.length - at >= this.headerBytes;
      this.wanted = this.headerBytes + (hasHeader ? data.readUInt32LE(at + this.headerBytes - 4) : 0);
      if (data.length - at < this.wanted) break;
      pieces.push(data.subarray(at, at + this.wanted));
      at += this.wanted;
    }
    this.size = data.length - at;
    this.chunks = this.size > 0 ? [data.subarray(at)] : [];
    return pieces;
  }
}

export function framed(contents: Uint8Array): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(contents.length);
  return Buffer.concat([length, contents]);
}
