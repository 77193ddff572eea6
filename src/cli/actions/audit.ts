import { statSync } from "node:fs";
import { audit } from "../../commands/audit/audit.js";
import { defaultFolder } from "../default-folder.js";
import { runAnalysis } from "../run-command.js";
import type { Call } from "../usage/usage.js";

export async function action(call: Call): Promise<number> {
  const [input = ""] = call.words;
  const { label } = call.flags as { label?: string[] };
  // `--label report.json` is as good as `--labels report.json`.
  const file = label?.find(
    (name) => /\.\w+$/.test(name) && statSync(name, { throwIfNoEntry: false })?.isFile(),
  );
  const options = {
    ...call.flags,
    ...(file && { labels: file, label: label?.filter((name) => name !== file) }),
  };
  return runAnalysis(call, defaultFolder([input], options, { suffix: "-audit" }), async (terminal) => {
    const { summary } = await audit(input, { ...options, ...terminal });
    return {
      summary,
      text: async () => (await import("../../commands/audit/report/terminal.js")).auditForTerminal(summary),
    };
  });
}
