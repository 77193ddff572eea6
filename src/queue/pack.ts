/** JSON that also keeps what tests are made of: big integers, NaN, -0, bytes and maps. Equal data gives equal text. */

/** Starts a string that stands for something else. A real string that starts with it gets a second one. */
const MARK = "\0";
/** The first item of a list that stands for a map. */
const MAP_TAG = Symbol("map");

export function pack(value: unknown): string {
  return JSON.stringify([value], function (this: Record<string, unknown>, key, converted) {
    // `converted` has been through `toJSON`, which turns a Buffer into a list.
    const own = this[key];
    if (typeof own === "string") return own.startsWith(MARK) ? MARK + own : own;
    if (typeof own === "bigint") return `${MARK}i${own}`;
    if (Object.is(own, -0)) return `${MARK}f-0`;
    if (typeof own === "number" && !Number.isFinite(own)) return `${MARK}f${own}`;
    if (own instanceof Uint8Array) return `${MARK}b${Buffer.from(own).toString("base64")}`;
    if (own instanceof Map) return [MAP_TAG, ...own];
    if (own === MAP_TAG) return `${MARK}m`;
    return own === undefined && Array.isArray(this) ? `${MARK}u` : converted;
  });
}

export function unpack<T>(text: string): T {
  return JSON.parse(text, (_, value) => {
    if (Array.isArray(value) && value[0] === MAP_TAG) return new Map(value.slice(1));
    return typeof value === "string" && value.startsWith(MARK) ? unmarked(value) : value;
  })[0];
}

function unmarked(text: string): unknown {
  const body = text.slice(2);
  switch (text[1]) {
    case "i":
      return BigInt(body);
    case "f":
      return Number(body);
    case "b":
      return Buffer.from(body, "base64");
    case "m":
      return MAP_TAG;
    case "u":
      return undefined;
    default:
      return text.slice(1);
  }
}
