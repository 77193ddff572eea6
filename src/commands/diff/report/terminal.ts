import { renderTerminal } from "../../../report/terminal.js";
import type { RunDiff } from "../../../runs/diff/figures.js";
import { diffReport } from "./blocks.js";

export const diffLines = (diff: RunDiff): string[] => [renderTerminal(diffReport({ diff }))];
