import { renderTerminal } from "../../../report/terminal.js";
import { generateReport } from "./blocks.js";

export const generateForTerminal = (summary: Parameters<typeof generateReport>[0]): string =>
  renderTerminal(generateReport(summary));
