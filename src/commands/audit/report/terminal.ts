import { renderTerminal } from "../../../report/terminal.js";
import { auditReport } from "./blocks.js";

export const auditForTerminal = (summary: Parameters<typeof auditReport>[0]): string =>
  renderTerminal(auditReport(summary));
