/** Which settings of a configuration file need the user's trust. Any that is not listed here as harmless does. */
import { existsSync } from "node:fs";
import { extname, sep } from "node:path";
import { commaSeparated } from "../base/lists.js";
import { flagOf, isRecord } from "../base/text.js";
import { EXPORT_HEADS, type ExportOptions } from "../commands/score/exports/exports.js";
import { NAMED_MODELS } from "../models/embedded/catalogue.js";
import { DEFAULT_ENCODER } from "../models/encoder/encoder-files.js";
import { holdsOtherText, isTaken } from "../runs/own-files.js";
import { realPathOf } from "../runs/run-folder.js";

/** What a value can do; `undefined` for a harmless one. */
type Check = (value: string) => string | undefined;

/** Plain figures, words and switches, and files that are read as data of one fixed form. */
const HARMLESS =
  `problem language columns encoding sheet maxRowMib skipInvalid sample seed limit k sandbox baseOnly
  testDetails minTimeLimit gtTimeLimitFactor suiteTimeLimit maxMemoryMib reasoning steps reference temperature maxTokens
  contextSize vision repeat concurrency rpm retries timeout price maxCost dryRun cache retryUnscored failUnder maxDrop
  judgeOnly allowFallback baseline calibration name n topP topK stop system pipeline revisions`.split(/\s+/);
/** Those that hold settings of their own. */
const SECTIONS = ["judge", "model", "coder", "generate"];
const AT_OWN_ADDRESS = /^(openai|anthropic|google|openrouter|ollama|compatible):/;
const EXTENSIONS: Record<keyof ExportOptions, string> = { junit: ".xml", markdown: ".md", csv: ".csv" };

const CHECKS: Record<string, Check> = {
  metrics: (name) =>
    /^[\w-]*$|\.ya?ml$/i.test(name.trim()) ? undefined : `runs ${name} with your rights, outside the sandbox`,
  model: (names) =>
    commaSeparated(names).every(isKnownModel) ? undefined : `loads or calls ${names} outside the sandbox`,
  encoder: (name) => (name === DEFAULT_ENCODER ? undefined : `loads ${name} outside the sandbox`),
  rules: readsOutside,
  template: readsOutside,
  out: writesOutside,
  junit: exportCheck("junit"),
  markdown: exportCheck("markdown"),
  csv: exportCheck("csv"),
  baseUrl: (url) => `sends your key and the code to ${hostOf(url)}`,
  queue: (url) => `sends the code to ${hostOf(url)}, and takes its results`,
  apiKey: () => "sends the code to the account of the file's key",
  libraries: (path) => `shows ${path} to the samples, and may run its programs outside the sandbox`,
  cacheDir: (path) => `takes the results in ${path} for true, and writes there`,
};

/** `settings` are the file's, with their paths as seen from the working directory. */
export function risksOf(settings: Record<string, unknown>): string[] {
  const sends = modelsIn(settings).some((name) => AT_OWN_ADDRESS.test(name));
  // Samples may lie anywhere, unless the same file would have them sent away.
  const ofInput: Check = (path) => (sends ? readsOutside(path) : undefined);
  return risksIn(settings, { ...CHECKS, samples: ofInput, tasks: ofInput }, "");
}

function modelsIn(value: unknown): string[] {
  if (typeof value === "string") return commaSeparated(value);
  return (isRecord(value) ? SECTIONS.map((key) => value[key]) : Array.isArray(value) ? value : []).flatMap(
    modelsIn,
  );
}

function risksIn(
  settings: Record<string, unknown>,
  checks: Record<string, Check>,
  section: string,
): string[] {
  return Object.entries(settings).flatMap(([key, given]) => {
    if (given === undefined || HARMLESS.includes(key)) return [];
    const name = section + flagOf(key).slice("--".length).replaceAll("-", "_");
    const check = checks[key];
    // Rules that are written out in the file name no other file.
    if (key === "rules" && typeof given !== "string") return [];
    return [given].flat().flatMap((value) => {
      if (SECTIONS.includes(key) && isRecord(value)) return risksIn(value, checks, `${name}.`);
      const risk = check ? check(String(value)) : "can change where the code goes, or what is run";
      return risk === undefined ? [] : [`${name} ${risk}`];
    });
  });
}

function isKnownModel(name: string): boolean {
  const local = /^local(?::(.*))?$/s.exec(name);
  if (local) return Object.hasOwn(NAMED_MODELS, local[1] ?? "");
  // Any other bare word is "none", or a slip that gets its own error.
  return AT_OWN_ADDRESS.test(name) || !name.includes(":");
}

/** Links are followed, and after a link ".." may lead anywhere. */
function isInFolder(path: string): boolean {
  if (path.split(/[\\/]/).includes("..")) return false;
  return (realPathOf(path) + sep).startsWith(realPathOf(".").replace(/[\\/]?$/, sep));
}

function readsOutside(path: string): string | undefined {
  return isInFolder(path) ? undefined : `shows ${path}, which is outside this folder, to a model`;
}

function writesOutside(path: string): string | undefined {
  return isInFolder(path) && !leadsNowhere(path) ? undefined : `writes to ${path}, outside this folder`;
}

/** Such a link seems to be in the folder, wherever it points. */
function leadsNowhere(path: string): boolean {
  return isTaken(path) && !existsSync(path);
}

function exportCheck(format: keyof ExportOptions): Check {
  return (path) => {
    const isExport = extname(realPathOf(path)).toLowerCase() === EXTENSIONS[format];
    const harm = holdsOtherText(path, EXPORT_HEADS[format])
      ? `replaces ${path}, which Assize did not write`
      : isExport
        ? undefined
        : `writes ${path}, which is no ${EXTENSIONS[format]} file`;
    return writesOutside(path) ?? harm;
  };
}

/** The rest of an address may hold a password. */
function hostOf(url: string): string {
  return (URL.canParse(url) && new URL(url).host) || "another address";
}
