import type { Probe } from "../../../parts/house-rules.js";
import { lint } from "../../../shared/probes.js";

/** Nodes of ESLint's own tree. */
export function syntax(...selectors: string[]): Probe[] {
  return lint("no-restricted-syntax", [selectors.join(", ")]);
}

export function typed(name: string, options?: unknown, saying?: RegExp): Probe[] {
  return lint(`@typescript-eslint/${name}`, options, saying);
}

export function method(names: string): string {
  return `CallExpression[callee.property.name=/^(?:${names})$/]`;
}

/** A global, also as a member of the global object. */
export function globals(...names: string[]): Probe[] {
  return [
    ...lint("no-restricted-globals", names),
    ...syntax(
      `MemberExpression[object.name=/^(?:window|globalThis|global|self)$/][property.name=/^(?:${names.join("|")})$/]`,
    ),
  ];
}
