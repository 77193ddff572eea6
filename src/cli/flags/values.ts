/** From the text after a flag to its value. Whether that is in range is for the library to say. */
import { InvalidArgumentError } from "commander";
import { commaSeparated } from "../../base/lists.js";
import { type Limits, OTHER_METRICS } from "../../runs/limits-by-metric.js";

export function number(text: string): number {
  const value = Number(text.replace(/^\$/, ""));
  if (text.trim() === "" || !Number.isFinite(value)) throw new InvalidArgumentError("It must be a number.");
  return value;
}

export function numbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(",").map(number)];
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function column(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, name] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!field || !name) throw new InvalidArgumentError("Write it as FIELD=NAME, such as code=answer.");
  return { ...earlier, [field]: name };
}

export function names(text: string, earlier: string[] = []): string[] {
  return commaSeparated([...earlier, text]);
}

export function price(text: string): { input: number; output: number } {
  const parts = text.split(",");
  if (parts.length !== 2)
    throw new InvalidArgumentError("Write it as INPUT,OUTPUT in dollars per million tokens, such as 0.25,2.");
  return { input: number(parts[0] as string), output: number(parts[1] as string) };
}

export function range(text: string): number[] {
  const ends = /^[[(]?\s*(\d+)\s*[,\s]\s*(\d+)\s*[\])]?$/.exec(text.trim())?.slice(1);
  if (!ends) throw new InvalidArgumentError("Write it as [LOW,HIGH], such as [0,10].");
  return ends.map(Number);
}

/** Reads `3` or `correctness=3,tests=0.8`, on top of the flag's earlier values. */
export function limits(text: string, earlier?: Limits): Limits {
  const entries = text.split(",").map((part): [string, number] => {
    const at = part.lastIndexOf("=");
    return [at < 0 ? OTHER_METRICS : part.slice(0, at).trim(), number(part.slice(at + 1))];
  });
  // 0,8 with a decimal comma must not become a limit of 8.
  if (new Set(entries.map(([name]) => name)).size < entries.length)
    throw new InvalidArgumentError("Give each metric one number, as in 0.8 or correctness=3,tests=0.8.");
  const all = {
    ...(typeof earlier === "number" ? { [OTHER_METRICS]: earlier } : earlier),
    ...Object.fromEntries(entries),
  };
  return Object.keys(all).length === 1 ? (all[OTHER_METRICS] ?? all) : all;
}

/** For the commands whose gate is on one figure. */
export function oneLimit(text: string): number {
  if (text.includes("="))
    throw new InvalidArgumentError(
      "This command's gate takes one number. Limits per metric are for score, rank and test.",
    );
  return number(text);
}
