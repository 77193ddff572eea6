/** Images as users' files give them, and as models are sent them. */
import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { imageDimensionsFromData } from "image-dimensions";
import { codeOf, messageOf, RowProblem } from "../base/errors.js";
import { MIB } from "../base/limits.js";
import { isRecord, shorten } from "../base/text.js";
import { MAX_IMAGE_BYTES, MAX_IMAGES } from "./limits.js";

export interface Image {
  /** Going by its content, whatever its name or its data URL says. */
  mediaType: string;
  base64: string;
  width: number;
  height: number;
}

/** Those that every provider takes. */
const TYPES = ["png", "jpeg", "webp", "gif"];
const DATA_URL = /^data:[^,]{0,200};base64,/i;
const ADDRESS = /^(data:|[a-z][a-z\d+.-]{1,20}:\/\/)/i;
const IMAGE_NAME = /^data:image\/|\.(png|jpe?g|webp|gif)$/i;

/** Paths and data URLs, from those or from Hugging Face's `{bytes, path}`. A path is relative to `file`. */
export function asImages(value: unknown, file: string): string[] | undefined {
  const sources = [value].flat().map((item) => (isRecord(item) ? sourceOfStruct(item) : item));
  if (!sources.every((source) => typeof source === "string")) return undefined;
  return sources
    .map((source) => source.trim())
    .map((source) => (ADDRESS.test(source) || isAbsolute(source) ? source : join(dirname(file), source)));
}

/** For columns such as `image`, which may as well name a container or hold a drawing in text. */
export function looksLikeImages(value: unknown): boolean {
  return [value].flat().every((item) => isRecord(item) || IMAGE_NAME.test(String(item).trim()));
}

function sourceOfStruct({ bytes, path }: Record<string, unknown>): unknown {
  if (typeof bytes !== "string" || bytes === "") return path;
  // The readers give bytes as base64, unless they happen to be valid text.
  const base64 = /^(GIF8|RIFF)/.test(bytes) ? Buffer.from(bytes).toString("base64") : bytes;
  return `data:application/octet-stream;base64,${base64}`;
}

/** Throws a `RowProblem` unless every one is an image within the limits, so that no other file can reach a provider. */
export function loadImages(sources: string[] = []): Image[] {
  if (sources.length > MAX_IMAGES)
    throw new RowProblem(
      `the row has ${sources.length} images, and the limit is ${MAX_IMAGES}. Remove some.`,
    );
  return sources.map((source, at) => {
    const name = ADDRESS.test(source) ? `image ${at + 1}` : `the image ${shorten(source, 200)}`;
    const bytes = bytesOf(source, name);
    const { type = "", width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
    if (!TYPES.includes(type) || width === 0 || height === 0)
      throw new RowProblem(`${name} is not a PNG, JPEG, WebP or GIF file. Convert it to one of those.`);
    return { mediaType: `image/${type}`, base64: bytes.toString("base64"), width, height };
  });
}

function bytesOf(source: string, name: string): Buffer {
  const checkSize = (size: number): void => {
    if (size > MAX_IMAGE_BYTES)
      throw new RowProblem(
        `${name} is larger than the limit of ${MAX_IMAGE_BYTES / MIB} MiB. Scale it down.`,
      );
  };
  const head = DATA_URL.exec(source)?.[0];
  if (head) {
    checkSize(Buffer.byteLength(source.slice(head.length), "base64"));
    return Buffer.from(source.slice(head.length), "base64");
  }
  if (ADDRESS.test(source))
    throw new RowProblem(
      `${name} is an address, which is not fetched. Give a path, or a data URL in base64.`,
    );
  try {
    const found = statSync(source);
    // A pipe or a device may never end.
    if (!found.isFile()) throw new RowProblem(`${name} is not a plain file. Check the path.`);
    checkSize(found.size);
    return readFileSync(source);
  } catch (error) {
    if (error instanceof RowProblem) throw error;
    const why = codeOf(error) === "ENOENT" ? "there is no such file" : shorten(messageOf(error), 200);
    throw new RowProblem(`${name} cannot be read: ${why}. Paths are relative to the file that names them.`);
  }
}
