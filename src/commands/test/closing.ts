import { styleText } from "node:util";
import { printable } from "../../base/printable.js";
import { closingBlocks, type Tested } from "../score/report/evalplus-lines.js";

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
