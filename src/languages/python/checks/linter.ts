/** Ruff's rules, by their codes, prefixes or names. It is given its settings, and reads no file. */
import type { Workspace } from "@astral-sh/ruff-wasm-nodejs";
import { messageOf } from "../../../base/errors.js";
import { isRecord } from "../../../base/text.js";
import type { Linter, LintRule, Offence } from "../../parts/house-rules.js";
import { diagnose, isOverflow, openWorkspace } from "../ruff.js";

/** All other options belong under `lint`. */
const GENERAL = /^(?:line-length|indent-width|target-version|builtins|preview)$/;
/** These could switch the rule off. */
const SELECTING = /^(?:extend-)?(?:select|ignore|exclude|per-file-ignores)$/;
/** No option takes this value. */
const NONSENSE = [[[0.5]]];

type Setting = [path: string[], value: unknown];

const workspaces = new Map<string, Workspace>();

export const linter: Linter = { directive: /#\s*(?:noqa|(?:ruff|flake8|isort)\s*:).*/i, run, complain };

function run(code: string, rules: LintRule[]): Offence[][] | undefined {
  try {
    const found = rules.map((rule) => {
      const key = JSON.stringify([rule.lint, rule.options]);
      const workspace = workspaces.get(key) ?? open(rule.lint, settingsIn(rule.options));
      workspaces.set(key, workspace);
      return diagnose(workspace, code);
    });
    if (found.flat().some(({ code }) => code === "invalid-syntax")) return undefined;
    return found.map((own) =>
      own.map(({ message, start_location }) => ({ line: start_location.row, reason: message })),
    );
  } catch (error) {
    if (!isOverflow(error)) throw error;
    workspaces.clear();
    return undefined;
  }
}

function complain({ lint, options = {} }: LintRule): string | undefined {
  if (!isRecord(options)) return "Ruff's options are written as in {mccabe.max-complexity: 8}.";
  const refusal = (settings: Setting[]): string | undefined => {
    try {
      open(lint, settings).free();
      return undefined;
    } catch (error) {
      return messageOf(error).replace(/^Error: /, "");
    }
  };
  // In preview, Ruff passes over a rule that it does not know.
  const outsidePreview = refusal([[["preview"], false]]);
  if (outsidePreview && !outsidePreview.includes("requires preview"))
    return `Ruff has no rule "${lint}". Give its code or its name, such as T201 or print.`;
  const unrunnable = refusal([]);
  if (unrunnable) return `Ruff cannot run ${lint}: ${unrunnable}`;
  for (const [path, value] of settingsIn(options)) {
    const name = path.join(".");
    // Ruff passes over a name that it does not know, whatever the value.
    if (SELECTING.test(name) || !refusal([[path, NONSENSE]]))
      return `Ruff's rules have no option "${name}". Write it with its section, as in {mccabe.max-complexity: 8}.`;
    const refused = refusal([[path, value]]);
    if (refused) return `Ruff refuses the value of ${name}: ${refused}.`;
  }
  return undefined;
}

/** Options may be nested or dotted, with or without `lint.`. Below a section's option, a key may hold dots itself. */
function settingsIn(options: unknown, above: string[] = []): Setting[] {
  return Object.entries(isRecord(options) ? options : {}).flatMap(([key, value]): Setting[] => {
    const path = [...above, ...key.split(".")].filter((part, at) => at > 0 || part !== "lint");
    return isRecord(value) && path.length < 2 ? settingsIn(value, path) : [[path, value]];
  });
}

function open(name: string, settings: Setting[]): Workspace {
  const lint: Record<string, unknown> = { select: [name], "explicit-preview-rules": true };
  // Only in preview does Ruff run its newer rules, and know rules by name.
  const general: Record<string, unknown> = { preview: true, lint };
  for (const [[head = "", key], value] of settings) {
    const section = GENERAL.test(head) ? general : lint;
    section[head] = key === undefined ? value : { ...(section[head] as object), [key]: value };
  }
  return openWorkspace(general);
}
