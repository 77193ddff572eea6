import { basename, join, resolve } from "node:path";
import { EXIT } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { type DiffOptions, diff } from "../../commands/diff.js";
import { diffLines } from "../../report/diff/terminal.js";
import { describeDrops } from "../../report/diff/wording.js";

export async function diffCommand(
  before: string,
  after: string,
  { json, ...options }: DiffOptions & { json?: boolean },
): Promise<number> {
  const [old, current] = [before, after].map((folder) => basename(resolve(folder)).slice(0, 40));
  const out = options.out ?? join("assize-runs", `diff-${old}-${current}`);
  const { summary } = await diff(before, after, { ...options, out, keepResults: false });
  const lines = [
    ...diffLines(summary.diff),
    ...describeDrops(summary.gate?.baseline),
    `Report: ${join(out, "report.html")} (results.jsonl and summary.json are beside it)`,
  ];
  console.log(json ? JSON.stringify(summary, null, 2) : printable(lines.join("\n")));
  return summary.gate?.passed === false ? EXIT.gateFailed : EXIT.done;
}
