/** Gets from `--encoder` to an ONNX model and its tokenizer on this disk, downloading once. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { listFiles, type Repository } from "../../base/hub.js";
import { expandedPath, homeDir, isDirectory } from "../../base/paths.js";
import { fetchAll, prepareOnce, readManifest } from "../embedded/model-folder.js";

const MODEL_PATHS = ["onnx/model.onnx", "model.onnx"];
const REQUIRED = ["config.json", "tokenizer.json"];

export interface EncoderSource {
  /** As the user wrote it. */
  id: string;
  folder: string;
  /** Absent for a folder of the user's own. */
  repository?: Repository;
}

/** A folder, or `OWNER/REPO[@REVISION]`. */
export function encoderSource(id: string): EncoderSource {
  const path = expandedPath(id);
  if (isDirectory(path)) return { id, folder: path };
  const [, name, revision = "main"] = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/.exec(id) ?? [];
  if (!name || existsSync(path))
    throw new AssizeError(
      `--encoder: ${id} is not a folder, nor a Hugging Face repository of the form OWNER/REPO.`,
    );
  const folder = join(homeDir(), "encoders", `${name}/${revision}`.replaceAll("/", "--"));
  return { id, folder, repository: { name, revision } };
}

export function isDownloaded({ folder }: EncoderSource): boolean {
  return readManifest(folder) !== undefined;
}

/** The path of the model. The tokenizer's files are in the source's folder. */
export async function ensureEncoder(
  source: EncoderSource,
  feedback: Feedback,
  signal: AbortSignal,
): Promise<string> {
  const { id, folder, repository } = source;
  if (!repository)
    return join(
      folder,
      chooseModel(id, (path) => existsSync(join(folder, path))),
    );
  const { path } = await prepareOnce(folder, signal, async () => {
    const listed = await listFiles(repository, signal);
    const model = chooseModel(id, (wanted) => listed.some(({ path }) => path === wanted));
    // A large model keeps its weights in a file beside it.
    const wanted = [...REQUIRED, "tokenizer_config.json", model, `${model}_data`, `${model}.data`];
    const files = listed.filter(({ path }) => wanted.includes(path));
    await fetchAll(repository, files, folder, feedback, signal);
    return { path: join(folder, model), fingerprint: files.map(({ hash }) => hash).join(" ") };
  });
  return path;
}

function chooseModel(id: string, has: (path: string) => boolean): string {
  const model = MODEL_PATHS.find(has);
  if (model && REQUIRED.every(has)) return model;
  throw new AssizeError(
    `The encoder ${id} needs ${MODEL_PATHS.join(" or ")}, and ${REQUIRED.join(" and ")}. Export it to ONNX, as docs/metrics.md shows, and name that folder.`,
  );
}
