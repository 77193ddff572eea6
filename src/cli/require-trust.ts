/** A file that was only found may have come with a downloaded folder. Its riskier settings wait for the user's word. */

import { AssizeError, EXIT } from "../base/errors.js";
import { printable } from "../base/printable.js";
import { shell } from "../base/shell.js";
import { shorten } from "../base/text.js";
import { recordTrust, trustOf } from "../store/trusted-files.js";
import { Console } from "./console.js";

const MOST_LISTED = 20;

export interface FoundFile {
  path: string;
  text: string;
  /** The flag that names such a file. */
  flag: string;
  /** One for each setting that is not known to be harmless: its name, and what it can do. */
  risks: string[];
}

/** Asks in a terminal, and throws anywhere else. It gives whether the file is trusted, which a harmless one need not be. */
export async function requireTrust(file: FoundFile): Promise<boolean> {
  const { path, text, risks } = file;
  if (trustOf(path, text) === "trusted") return true;
  if (risks.length === 0) return false;
  const interrupt = (): never => process.exit(EXIT.interrupted);
  const question = `${printable(describeFinding(file))}\nTrust it, until it changes?`;
  if (!(await new Console().confirm(question, false, interrupt)))
    throw new AssizeError(describeRefusal(file));
  recordTrust(path, text);
  return true;
}

export function describeRefusal(file: FoundFile): string {
  const { path, flag } = file;
  return `${describeFinding(file)}\nIf you have read the file and want that, run \`${shell`assize trust ${path}`}\` once, or pass ${flag} ${shell`${path}`}. To go without it, pass ${flag} /dev/null.`;
}

function describeFinding({ path, text, risks }: FoundFile): string {
  return [
    `${path} ${trustOf(path, text) === "changed" ? "has changed since you trusted it" : "was found in this folder, and is not trusted"}:`,
    ...risks.slice(0, MOST_LISTED).map((risk) => `  ${shorten(risk.replace(/\s+/g, " "), 200)}`),
    ...(risks.length > MOST_LISTED ? [`  and ${risks.length - MOST_LISTED} more`] : []),
  ].join("\n");
}
