import { findFunctions } from "../syntax/statements/functions.js";
import type { Language } from "./language.js";
import type { WrittenSignature } from "./parts/signatures.js";

export interface FoundSignature extends WrittenSignature {
  name: string;
  /** The class or type whose method it is. */
  owner?: string;
  /** Where its head starts. */
  start: number;
}

/** The functions and methods in code that may be unfinished or broken, in order, without constructors. */
export function readSignatures(code: string, { syntax, signatures }: Language): FoundSignature[] {
  if (!syntax || !signatures) return [];
  const functions = findFunctions(code, syntax);
  const constructed = new Set(functions.filter(({ name, owner }) => name === owner).map(({ name }) => name));
  return functions.flatMap(({ name, head, owner, start }) => {
    if (name === owner) return [];
    const written = signatures.readHead({
      name,
      shape: head.shape.replace(/\s+/g, " ").trim(),
      owner: owner === undefined ? undefined : { name: owner, hasConstructor: constructed.has(owner) },
    });
    return written ? { ...written, name, owner, start } : [];
  });
}
