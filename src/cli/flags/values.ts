import { InvalidArgumentError } from "commander";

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
