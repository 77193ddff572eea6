/** Gets from `local:…` to a GGUF file on this disk, downloading and converting once. */
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { AssizeError, messageOf, writeFailure } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { homeDir } from "../../base/paths.js";
import { formatBytes, sha256 } from "../../base/text.js";
import { sum } from "../../stats/describe.js";
import { chooseGguf, type HubSource, isConversionInput, sourceOf } from "./catalogue.js";
import { bytesAlreadyHere, download, type HubFile, hashOfFile, listFiles } from "./hub.js";
import { withLock } from "./lock.js";

const BIG_DOWNLOAD_BYTES = 500e6;
const MANIFEST = "manifest.json";

export interface Weights {
  path: string;
  /** From the contents, so that a replaced file is never answered from the cache. */
  fingerprint: string;
}

interface Place {
  folder: string;
  prepare(feedback: Feedback, signal: AbortSignal): Promise<Weights>;
}

/** The weights, if nothing needs to be fetched, converted or hashed. */
export function readyWeights(id: string): Weights | undefined {
  return readManifest(placeOf(id).folder);
}

export async function ensureWeights(id: string, feedback: Feedback, signal: AbortSignal): Promise<Weights> {
  const { folder, prepare } = placeOf(id);
  const prepareOnce = async (): Promise<Weights> => {
    const weights = await prepare(feedback, signal);
    const manifest = {
      format_version: 1,
      ...weights,
      path: weights.path.startsWith(folder) ? weights.path.slice(folder.length + 1) : weights.path,
    };
    try {
      writeFileSync(join(folder, `${MANIFEST}.part`), `${JSON.stringify(manifest)}\n`);
      renameSync(join(folder, `${MANIFEST}.part`), join(folder, MANIFEST));
    } catch (error) {
      throw writeFailure(error, folder, "set ASSIZE_HOME");
    }
    return weights;
  };
  return (
    readManifest(folder) ??
    withLock(join(folder, MANIFEST), signal, async () => readManifest(folder) ?? prepareOnce())
  );
}

function readManifest(folder: string): Weights | undefined {
  if (!existsSync(join(folder, MANIFEST))) return undefined;
  const { path, fingerprint } = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
  return existsSync(resolve(folder, path)) ? { path: resolve(folder, path), fingerprint } : undefined;
}

function placeOf(id: string): Place {
  const source = sourceOf(id);
  if (!("path" in source)) {
    const name = [source.name, source.revision.slice(0, 12), source.file].filter(Boolean).join("/");
    const folder = join(homeDir(), "models", name.replace(/[^\w.-]/g, "--"));
    return { folder, prepare: (feedback, signal) => fromHub(source, folder, feedback, signal) };
  }
  const isFolder = statSync(source.path).isDirectory();
  const files = isFolder
    ? readdirSync(source.path)
        .filter(isConversionInput)
        .sort()
        .map((name) => join(source.path, name))
    : [source.path];
  const stamps = files.map((file) => [
    file,
    statSync(file).size,
    statSync(file).mtimeMs,
    statSync(file).ctimeMs,
  ]);
  const folder = join(homeDir(), "models", `local-${sha256(JSON.stringify(stamps)).slice(0, 16)}`);
  const prepare: Place["prepare"] = async (feedback, signal) => {
    if (!isFolder) await checkIsGguf(source.path);
    const path = isFolder ? await convert(source.path, folder, feedback, signal) : source.path;
    return { path, fingerprint: await hashOfFile(path, "sha256") };
  };
  return { folder, prepare };
}

/** The runtime reads on for ever past the end of a damaged header, so another reader looks first. */
async function checkIsGguf(path: string): Promise<void> {
  const { gguf } = await import("@huggingface/gguf");
  try {
    const { tensorDataOffset, tensorInfos } = await gguf(path, { allowLocalFile: true });
    const size = statSync(path).size;
    if (tensorDataOffset > size || tensorInfos.some(({ offset }) => tensorDataOffset + offset >= size))
      throw new Error("it ends too early");
  } catch (error) {
    throw new AssizeError(
      `${path} is not a whole GGUF file (${messageOf(error)}). For safetensors, name the folder that holds them and config.json.`,
    );
  }
}

async function fromHub(
  source: HubSource,
  folder: string,
  feedback: Feedback,
  signal: AbortSignal,
): Promise<Weights> {
  const listed = await listFiles(source, signal);
  const ggufs = chooseGguf(listed, source);
  if (ggufs) {
    await fetchAll(source, ggufs, folder, feedback, signal);
    return {
      path: join(folder, (ggufs[0] as HubFile).path),
      fingerprint: ggufs.map(({ hash }) => hash).join(" "),
    };
  }
  const inputs = listed.filter(({ path }) => isConversionInput(path));
  const config = inputs.find(({ path }) => path === "config.json");
  if (!config || !inputs.some(({ path }) => path.endsWith(".safetensors"))) {
    throw new AssizeError(`${source.name} has neither a GGUF file nor safetensors with a config.json.`);
  }
  const originals = join(folder, "originals");
  // The architecture is checked before gigabytes are fetched for nothing.
  await download(source, config, join(originals, config.path), signal, () => {});
  (await import("./convert/llama-config.js")).readLlamaConfig(originals, source.name);
  await fetchAll(source, inputs, originals, feedback, signal);
  const path = await convert(originals, folder, feedback, signal);
  rmSync(originals, { recursive: true });
  return { path, fingerprint: await hashOfFile(path, "sha256") };
}

async function fetchAll(
  source: HubSource,
  files: HubFile[],
  folder: string,
  feedback: Feedback,
  signal: AbortSignal,
): Promise<void> {
  const total = sum(files.map(({ size }) => size));
  const missing = total - sum(files.map(({ path }) => bytesAlreadyHere(join(folder, path))));
  const { bavail, bsize } = statfsSync(folder);
  if (missing > bavail * bsize) {
    throw new AssizeError(
      `${source.name} needs ${formatBytes(missing)}, but ${homeDir()} has ${formatBytes(bavail * bsize)} free. Free some space, or set ASSIZE_HOME.`,
    );
  }
  if (
    missing > BIG_DOWNLOAD_BYTES &&
    !(await feedback.confirm(`Download ${source.name} (${formatBytes(missing)}) into ${homeDir()}?`))
  ) {
    throw new AssizeError("The download was declined.");
  }
  const report = (done: number): void =>
    feedback.progress({ label: `Downloading ${source.name}`, done, total, unit: "bytes" });
  let finished = 0;
  for (const file of files) {
    await download(source, file, join(folder, file.path), signal, (done) => report(finished + done));
    finished += file.size;
  }
}

async function convert(
  originals: string,
  folder: string,
  feedback: Feedback,
  signal: AbortSignal,
): Promise<string> {
  const target = join(folder, "model.gguf");
  const { convertLlama } = await import("./convert/convert-llama.js");
  await convertLlama(originals, target, (done, total) => {
    signal.throwIfAborted();
    feedback.progress({ label: "Converting to GGUF (once)", done, total, unit: "steps" });
  });
  return target;
}
