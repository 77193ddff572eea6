import { renderTerminal } from "../../../report/terminal.js";
import { reduceReport } from "./blocks.js";

export const reduceForTerminal = (summary: Parameters<typeof reduceReport>[0]): string =>
  renderTerminal(reduceReport(summary));
