import { renderTerminal } from "../../../report/terminal.js";
import { probeReport } from "./blocks.js";

export const probeForTerminal = (summary: Parameters<typeof probeReport>[0]): string =>
  renderTerminal(probeReport(summary));
