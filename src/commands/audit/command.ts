import { statSync } from "node:fs";
import type { Command } from "../shared/command.js";
import { defaultFolder } from "../shared/folder-name.js";
import { AUDIT_OPTIONS } from "./options.js";

export const command: Command<typeof AUDIT_OPTIONS> = {
  arguments: { "<file-or-run>": "a run folder, or any table with scores and labels; - is standard input" },
  input: "a run folder or a table",
  options: AUDIT_OPTIONS,
  mainFlags:
    "--score --label --raters --threshold --by --labels --pass-at --column --fail-under --out --json",
  examples: ["assize-runs/samples --label tests", "grades.csv --score judge_a,judge_b --label human"],
  neverPauses: true,
  async run({ words: [input = ""], flags, inRunFolder }) {
    const { audit } = await import("./audit.js");
    // `--label report.json` is as good as `--labels report.json`.
    const names = [flags.label ?? []].flat();
    const file = names.find(
      (name) => /\.\w+$/.test(name) && statSync(name, { throwIfNoEntry: false })?.isFile(),
    );
    const options = { ...flags, ...(file && { labels: file, label: names.filter((name) => name !== file) }) };
    return inRunFolder(options, defaultFolder([input], options, { suffix: "-audit" }), async (inFolder) => {
      const { summary } = await audit(input, { ...options, ...inFolder });
      return {
        summary,
        blocks: async () => (await import("./report/blocks.js")).auditReport(summary),
      };
    });
  },
};
