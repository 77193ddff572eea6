/** The lines that EvalPlus ends with, which scripts read. */
import { styleText } from "node:util";
import { printable } from "../../base/printable.js";

/** What became of one file or folder of samples. */
export interface Tested {
  samples: string;
  /** Its result file, if one was written. */
  path?: string;
  /** What the closing lines call the tasks. */
  dataset: string;
  /** The first of them counts as "base", and all together as "plus". */
  suites: string[];
  pass_at_k: { base: Record<string, number>; plus?: Record<string, number> };
}

export function closingText(tested: Tested[]): string {
  const hasColours = process.stdout.isTTY && process.stdout.hasColors();
  const lines = tested.flatMap((file) => [
    ...(file.path ? [printable(`Result file: ${file.path}`)] : []),
    ...(!file.path && tested.length > 1 ? [printable(`${file.samples}:`)] : []),
    ...closingBlocks(file).map((block, at) =>
      hasColours ? styleText(at === 0 ? "red" : "green", block) : block,
    ),
  ]);
  return lines.join("\n");
}

/** One block for the base tests, and one for all tests if there are more. */
export function closingBlocks({ dataset, suites, pass_at_k: { base, plus } }: Tested): string[] {
  const hasOwnNames = suites.length > 1 && suites[0] !== "base";
  const [baseTitle, plusTitle] = hasOwnNames
    ? [`${dataset} (${suites[0]} tests)`, `${dataset} (${suites.join(" + ")} tests)`]
    : [`${dataset} (base tests)`, `${dataset}+ (base + extra tests)`];
  const block = (title: string, values: Record<string, number>): string =>
    [
      printable(title),
      ...Object.entries(values).map(([name, value]) => `${name}:\t${threeDecimals(value)}`),
    ].join("\n");
  return [block(baseTitle, base), ...(plus ? [block(plusTitle, plus)] : [])];
}

/** Python rounds an exact half to even and `toFixed` rounds it up. In binary, only sixteenths can be such halves. */
function threeDecimals(value: number): string {
  const thousandths = value * 1000;
  const roundsDown = Number.isInteger(value * 16) && thousandths % 2 === 0.5;
  return (roundsDown ? Math.floor(thousandths) / 1000 : value).toFixed(3);
}
