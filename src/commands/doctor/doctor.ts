import { execFileSync } from "node:child_process";
import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { totalmem } from "node:os";
import { dirname } from "node:path";
import { messageOf } from "../../base/errors.js";
import { homeDir } from "../../base/paths.js";
import { count, formatBytes, formatCount } from "../../base/text.js";
import { DOWNLOADS } from "../../datasets/catalogue.js";
import type { Download } from "../../datasets/dataset.js";
import { hasDataset } from "../../datasets/fetch.js";
import { withLanguages } from "../../languages/list.js";
import { NAMED_MODELS } from "../../models/embedded/catalogue.js";
import { buildForThisMachine, threadCount } from "../../models/embedded/hardware.js";
import { installedRuntime } from "../../models/embedded/runtime.js";
import { readyWeights } from "../../models/embedded/weights.js";
import { encoderSource, isDownloaded } from "../../models/encoder/encoder-files.js";
import { hasOnnxRuntime } from "../../models/encoder/onnx-runtime.js";
import { CONVENTIONS } from "../../models/served/endpoint.js";
import { checkOptions } from "../../options/check.js";
import { SIMILARITY } from "../../scorers/similarity/options.js";
import { sum } from "../../stats/describe.js";
import { cache } from "../cache/cache.js";
import { loadLanguages } from "../shared/own-languages.js";
import { type Check, executionChecks } from "./execution.js";
import { DOCTOR_OPTIONS, type DoctorOptions } from "./options.js";

export type { Check };

type Finding = Omit<Check, "name">;

/** What this machine can do, and how to add the rest. It contacts no server, and never shows a key. */
export async function doctor(options: DoctorOptions = {}): Promise<{ ok: boolean; checks: Check[] }> {
  checkOptions("doctor", DOCTOR_OPTIONS, options);
  const { languages } = options;
  const probes: [string, () => Finding | Promise<Finding>][] = [
    ["Node.js", node],
    ["cache", replyCache],
    ["home", home],
    ["hardware", hardware],
    ["embedded runtime", runtime],
    ...Object.keys(NAMED_MODELS).map((id): [string, () => Finding] => [
      id ? `local:${id}` : "local",
      () => model(id),
    ]),
    ["encoder", encoder],
    ...DOWNLOADS.map((set): [string, () => Finding] => [set.name, () => dataset(set)]),
    ...Object.entries(CONVENTIONS).flatMap(
      ([provider, { needsKey, keyVariables }]): [string, () => Finding][] =>
        needsKey ? [[`${provider}:`, () => key(keyVariables)]] : [],
    ),
  ];
  const checks: Check[] = [];
  for (const [name, probe] of probes) {
    try {
      checks.push({ name, ...(await probe()) });
    } catch (error) {
      checks.push({ name, status: "broken", detail: messageOf(error) });
    }
  }
  checks.push(...(await withLanguages(await loadLanguages(languages), executionChecks)));
  return { ok: checks.every(({ status }) => status !== "broken"), checks };
}

function node(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const isRecent = major > 20 || (major === 20 && minor >= 18);
  return isRecent
    ? { status: "ok", detail: process.version }
    : { status: "broken", detail: process.version, fix: "Install Node.js 20.18 or later." };
}

async function replyCache(): Promise<Finding> {
  const { path, replies } = await cache();
  return { status: "ok", detail: `${path}: ${formatCount(replies)} stored, ${freeSpace(path)}` };
}

function home(): Finding {
  try {
    accessSync(nearestExisting(homeDir()), constants.W_OK);
  } catch {
    return {
      status: "absent",
      detail: `${homeDir()} cannot be written`,
      fix: "To download models, set ASSIZE_HOME to a folder of yours.",
    };
  }
  return { status: "ok", detail: `${homeDir()}: ${freeSpace(homeDir())}` };
}

function hardware(): Finding {
  const { gpu } = buildForThisMachine();
  return {
    status: "ok",
    detail: `${count(threadCount(), "core")}, ${formatBytes(totalmem())} of memory, ${gpu ? `${gpu} GPU (untested)` : "no GPU in use"}`,
  };
}

function runtime(): Finding {
  if (installedRuntime()) return { status: "ok", detail: "node-llama-cpp is installed" };
  try {
    execFileSync("npm", ["--version"], { stdio: "ignore", shell: process.platform === "win32" });
    return {
      status: "absent",
      detail: "not installed",
      fix: "The first run with a local judge installs it.",
    };
  } catch {
    return {
      status: "absent",
      detail: "not installed, and npm was not found",
      fix: "Install npm, which the first run with a local judge uses.",
    };
  }
}

function model(id: string): Finding {
  const about = NAMED_MODELS[id]?.about as string;
  return readyWeights(id)
    ? { status: "ok", detail: about }
    : { status: "absent", detail: about, fix: "Its first run downloads it." };
}

function encoder(): Finding {
  const detail = `${SIMILARITY.encoder.default} on ONNX Runtime`;
  return isDownloaded(encoderSource(SIMILARITY.encoder.default)) && hasOnnxRuntime()
    ? { status: "ok", detail }
    : { status: "absent", detail, fix: "The first run of codebertscore fetches both, and needs npm." };
}

function dataset(set: Download): Finding {
  const detail = `data set, ${formatBytes(sum(set.files.map(({ size }) => size)))}`;
  return hasDataset(set)
    ? { status: "ok", detail }
    : { status: "absent", detail, fix: "Its first use downloads it." };
}

function key(variables: string[]): Finding {
  const found = variables.find((name) => process.env[name]?.trim());
  return found
    ? { status: "ok", detail: `${found} is set` }
    : { status: "absent", detail: "no key", fix: `Set ${variables[0]}, in the environment or in .env.` };
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

function freeSpace(path: string): string {
  const { bavail, bsize } = statfsSync(nearestExisting(path));
  return `${formatBytes(bavail * bsize)} free`;
}
