import { renderTerminal } from "../../../report/terminal.js";
import type { Summary } from "../../../runs/summary.js";
import { scoreReport } from "./blocks.js";
import type { Shown } from "./shown-samples.js";

export const scoreForTerminal = (summary: Summary, shown: Shown[]): string =>
  renderTerminal(scoreReport(summary, { shown }));
