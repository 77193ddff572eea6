import { renderTerminal } from "../../../report/terminal.js";
import { compareReport } from "./blocks.js";

export const compareForTerminal = (summary: Parameters<typeof compareReport>[0]): string =>
  renderTerminal(compareReport(summary));
