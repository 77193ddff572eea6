/** Floats and complex numbers, as Python reads and writes them. */
import type { Value } from "./value.js";

const UNSIGNED = String.raw`(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)`;
const FLOAT = new RegExp(`^[-+]?${UNSIGNED}$`, "i");
const COMPLEX = new RegExp(`^(?:([-+]?${UNSIGNED})(?=[-+]))?([-+]?)(${UNSIGNED})?j$`, "i");

/** `float(text)`, or `undefined` where that would raise. */
export function floatOfText(given: string): number | undefined {
  const text = given.trim();
  return FLOAT.test(text) ? Number(text.replace(/inf(inity)?/i, "Infinity")) : undefined;
}

/** `complex(text)`, or `undefined` where that would raise. */
export function complexOfText(given: string): Value | undefined {
  const text = given.trim().replace(/^\((.*)\)$/, "$1");
  const alone = floatOfText(text);
  if (alone !== undefined) return { kind: "complex", real: alone, imaginary: 0 };
  const parts = COMPLEX.exec(text);
  if (!parts) return undefined;
  const [, real = "0", sign, size = "1"] = parts;
  return {
    kind: "complex",
    real: floatOfText(real) as number,
    imaginary: floatOfText(sign + size) as number,
  };
}

/** Python's `repr`: `1.0`, `1e-05`, `1e+16`, `inf`. */
export function textOfFloat(value: number): string {
  if (Number.isNaN(value)) return "nan";
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

export function textOfComplex(real: number, imaginary: number): string {
  const part = (value: number): string => textOfFloat(value).replace(/\.0$/, "");
  const second = `${part(imaginary)}j`;
  return Object.is(real, 0) ? second : `(${part(real)}${second.startsWith("-") ? "" : "+"}${second})`;
}
