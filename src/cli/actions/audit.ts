import { statSync } from "node:fs";
import { join } from "node:path";
import { EXIT } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { type AuditOptions, audit } from "../../commands/audit.js";
import { stemOf } from "../input-name.js";

type Flags = AuditOptions & { label?: string[]; column?: AuditOptions["columns"]; json?: boolean };

export async function auditCommand(input: string, { column, json, ...flags }: Flags): Promise<number> {
  // `--label report.json` is as good as `--labels report.json`.
  const file = flags.label?.find(
    (name) => /\.\w+$/.test(name) && statSync(name, { throwIfNoEntry: false })?.isFile(),
  );
  const out = flags.out ?? join("assize-runs", `${stemOf(input).slice(0, 60)}-audit`);
  const { summary } = await audit(input, {
    ...flags,
    ...(file && { labels: file, label: flags.label?.filter((name) => name !== file) }),
    columns: column,
    out,
    onWarning: (message) => console.error(printable(`warning: ${message}`)),
  });
  if (json) console.log(JSON.stringify(summary, null, 2));
  else
    console.log(
      `${(await import("../../report/audit/terminal.js")).auditForTerminal(summary)}\n${printable(`Report: ${join(out, "report.html")}`)}`,
    );
  return summary.gate?.passed === false ? EXIT.gateFailed : EXIT.done;
}
