/** The file from which a harness reads its calls. */
import type { Value } from "../../values/value.js";
import type { Invocation } from "../program.js";
import { encodeFrames, type WireFormat } from "../sandbox/wire.js";

/** The samples of a task are given the same lists of arguments. The longest series is kept, by its first list. */
const encoded = new WeakMap<Value[], { lists: Value[][]; format: WireFormat; bytes: Buffer }>();

export function encodeArguments(steps: Invocation[], format: WireFormat): Buffer {
  const lists = steps.map(({ args }) => args);
  const [first = []] = lists;
  const known = encoded.get(first);
  const isSame =
    known?.format === format &&
    known.lists.length === lists.length &&
    known.lists.every((list, at) => list === lists[at]);
  if (isSame) return known.bytes;
  const bytes = encodeFrames(lists, format);
  if (lists.length >= (known?.lists.length ?? 0)) encoded.set(first, { lists, format, bytes });
  return bytes;
}

/** Each input says what to call. */
export function encodeWithTargets(steps: Invocation[], format: WireFormat): Buffer {
  return encodeFrames(
    steps.map((step) => [step.kind, step.name, ("object" in step && step.object) || "", step.args]),
    format,
  );
}
