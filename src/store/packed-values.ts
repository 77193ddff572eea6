/** JSON values in compressed blocks. Neighbours share most of their text, such as a task's statement or a judge's prompt. */
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { TemporaryDatabase } from "./temporary-database.js";

const BLOCK_SIZE = 2 ** 15;
/** Going task by task reads each model's file at a place of its own, and needs a block of each. */
const MOST_UNPACKED = 256;
const LINE_FEED = 10;
/** As quick as writing the plain text would be. */
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 } };

export class PackedValues {
  /** The block that is being filled. Its number is that of the blocks before it. */
  private open = { number: 0, bytes: Buffer.allocUnsafe(BLOCK_SIZE), size: 0 };
  /** The oldest first. */
  private readonly unpacked = new Map<number, Buffer>();

  /** `table` has the columns `number`, as its key, `size` and `bytes`. */
  constructor(
    private readonly db: TemporaryDatabase,
    private readonly table: string,
  ) {}

  /** Gives the value's place. */
  put(value: unknown): number {
    const line = `${JSON.stringify(value)}\n`;
    const length = Buffer.byteLength(line);
    const { open } = this;
    if (open.size > 0 && open.size + length > BLOCK_SIZE) this.pack(open.bytes.subarray(0, open.size));
    const place = open.number * BLOCK_SIZE + open.size;
    if (length > BLOCK_SIZE) this.pack(Buffer.from(line));
    else open.size += open.bytes.write(line, open.size);
    return place;
  }

  get<T>(place: number): T {
    const [number, start] = [Math.floor(place / BLOCK_SIZE), place % BLOCK_SIZE];
    const block =
      number === this.open.number ? this.open.bytes : (this.unpacked.get(number) ?? this.unpack(number));
    return JSON.parse(block.toString("utf8", start, block.indexOf(LINE_FEED, start)));
  }

  private pack(block: Buffer): void {
    const values = [this.open.number, block.length, brotliCompressSync(block, QUICK)];
    this.db.run(`INSERT INTO ${this.table} VALUES (?, ?, ?)`, values);
    this.open.number++;
    this.open.size = 0;
  }

  private unpack(number: number): Buffer {
    const sql = `SELECT size, bytes FROM ${this.table} WHERE number = ?`;
    const { size, bytes } = this.db.get(sql, [number]) as { size: number; bytes: Buffer };
    // With room to spare, it comes in one piece.
    const block = brotliDecompressSync(bytes, { chunkSize: size + constants.Z_MIN_CHUNK });
    if (size > BLOCK_SIZE) return block;
    // The oldest gives its room, since buffers that have lived long are collected late.
    const [oldest] = this.unpacked.size < MOST_UNPACKED ? [] : this.unpacked;
    const room = oldest?.[1] ?? Buffer.allocUnsafe(BLOCK_SIZE);
    if (oldest) this.unpacked.delete(oldest[0]);
    block.copy(room);
    this.unpacked.set(number, room);
    return room;
  }
}
