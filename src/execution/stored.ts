/** An observation as JSON, for the cache and the queue. */
import { EncodedValue } from "./encoded-value.js";
import type { Observation, Observed } from "./observation.js";
import type { WireFormat } from "./sandbox/wire.js";

type StoredValue = [base64: string, format: WireFormat];

export interface StoredObservation extends Omit<Observed<StoredValue, StoredValue, never>, "files"> {
  files?: [path: string, base64: string][];
}

export function toStored({ returned, argumentsAfter, files, ...rest }: Observation): StoredObservation {
  const store = ({ bytes, format }: EncodedValue): StoredValue => [bytes.toString("base64"), format];
  return {
    ...rest,
    ...(returned && { returned: store(returned) }),
    ...(argumentsAfter && { argumentsAfter: store(argumentsAfter) }),
    ...(files && { files: Object.entries(files).map(([path, bytes]) => [path, bytes.toString("base64")]) }),
  };
}

export function fromStored({ returned, argumentsAfter, files, ...rest }: StoredObservation): Observation {
  const restore = ([text, format]: StoredValue): EncodedValue =>
    new EncodedValue(Buffer.from(text, "base64"), format);
  return {
    ...rest,
    ...(returned && { returned: restore(returned) }),
    ...(argumentsAfter && { argumentsAfter: restore(argumentsAfter) }),
    ...(files && {
      files: Object.fromEntries(files.map(([path, text]) => [path, Buffer.from(text, "base64")])),
    }),
  };
}
