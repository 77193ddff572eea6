import { renderTerminal } from "../../../report/terminal.js";
import { synthesizeReport } from "./blocks.js";

export const synthesisForTerminal = (summary: Parameters<typeof synthesizeReport>[0]): string =>
  renderTerminal(synthesizeReport(summary));
