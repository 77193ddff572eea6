/** One of a run folder's JSON Lines files. Only the places of its rows are in memory, and each is read when it is needed. */
import { closeSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { AssizeError, codeOf, readFailure } from "../base/errors.js";
import { Numbers } from "../base/numbers.js";
import { isRecord, tryParseJson } from "../base/text.js";
import { RUN_AGAIN } from "./open-run.js";

const LINE_FEED = 10;
const OPENING_BRACE = 123;
const SCAN_SIZE = 2 ** 20;
const WINDOW_SIZE = 2 ** 16;

/** The line is `bytes` from `from` up to `to`, and only until this returns. `number` counts from 1, blank lines too. */
type OnLine = (bytes: Buffer, from: number, to: number, number: number) => void;

export class StoredRows<T> {
  /** The bytes that were read last, so that rows in order cost few reads. */
  private window = { start: 0, end: 0, bytes: Buffer.allocUnsafe(WINDOW_SIZE) };

  /** `starts` has one more number, which is the file's end. */
  private constructor(
    readonly path: string,
    private readonly starts: Numbers,
  ) {}

  /** Gives every row to `onRow`, and refuses a file with a line that is none. */
  static read<T>(path: string, onRow: (row: T, index: number) => void): Promise<StoredRows<T>> {
    let index = 0;
    return StoredRows.scan(path, (bytes, from, to, number) => {
      const row = tryParseJson(bytes.toString("utf8", from, to).trim());
      if (!isRecord(row))
        throw new AssizeError(`${path}, line ${number}: it is not a JSON object. ${RUN_AGAIN}`);
      onRow(row as T, index++);
    });
  }

  /** Finds the rows without parsing them, which is as fast as the disk. */
  static async scan<T>(path: string, onLine?: OnLine): Promise<StoredRows<T>> {
    const starts = new Numbers();
    let bytes = Buffer.allocUnsafe(SCAN_SIZE);
    let [offset, filled, number] = [0, 0, 0];
    function take(from: number, to: number): void {
      number++;
      if (bytes[from] !== OPENING_BRACE && bytes.toString("utf8", from, to).trim() === "") return;
      starts.push(offset + from);
      onLine?.(bytes, from, to, number);
    }
    const file = await open(path).catch((error) => Promise.reject(readFailure(error, path)));
    try {
      for (;;) {
        if (filled === bytes.length) bytes = Buffer.concat([bytes], 2 * filled);
        const { bytesRead } = await file.read(bytes, filled, bytes.length - filled);
        if (bytesRead === 0) break;
        const read = bytes.subarray(0, filled + bytesRead);
        let from = 0;
        for (let end = read.indexOf(LINE_FEED, filled); end >= 0; end = read.indexOf(LINE_FEED, from)) {
          take(from, end);
          from = end + 1;
        }
        offset += from;
        filled = read.copy(bytes, 0, from);
      }
      if (filled > 0) take(0, filled);
    } catch (error) {
      throw codeOf(error) ? readFailure(error, path) : error;
    } finally {
      await file.close();
    }
    starts.push(offset + filled);
    return new StoredRows(path, starts);
  }

  get length(): number {
    return this.starts.length - 1;
  }

  get bytes(): number {
    return this.starts.at(this.length);
  }

  /** From 0. `undefined` if there is no such row, as when the file has changed since. */
  at(index: number): T | undefined {
    const row = tryParseJson(this.textAt(index).trim());
    return isRecord(row) ? (row as T) : undefined;
  }

  /** Empty if there is no such row. As "latin1", it is quicker to get, and right only in its ASCII. */
  textAt(index: number, encoding: "utf8" | "latin1" = "utf8"): string {
    if (!(index >= 0 && index < this.length)) return "";
    const [start, end] = [this.starts.at(index), this.starts.at(index + 1)];
    if (start < this.window.start || end > this.window.end) this.moveWindow(start, end - start);
    const { window } = this;
    return window.bytes.toString(encoding, start - window.start, Math.min(end, window.end) - window.start);
  }

  private moveWindow(start: number, least: number): void {
    const size = Math.max(least, WINDOW_SIZE);
    const bytes = this.window.bytes.length === size ? this.window.bytes : Buffer.allocUnsafe(size);
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path, "r");
      this.window = { start, end: start + readSync(descriptor, bytes, 0, size, start), bytes };
    } catch (error) {
      throw readFailure(error, this.path);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
