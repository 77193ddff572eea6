/** Installs ONNX Runtime and a tokenizer on first use: they are larger than all the rest of Assize. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Feedback } from "../../base/feedback.js";
import { homeDir } from "../../base/paths.js";
import { ensureInstalled, resolveIn } from "../../store/npm-install.js";

const ONNX = { name: "onnxruntime-node", version: "1.30.0" };
const TOKENIZERS = { name: "@huggingface/tokenizers", version: "0.2.0" };

/** The parts of the two libraries that are used. Their own types are not there when Assize is compiled. */
export interface Tensor {
  data: unknown;
  dims: number[];
}

export interface Session {
  inputNames: string[];
  outputNames: string[];
  run(inputs: Record<string, Tensor>, outputs: string[]): Promise<Record<string, Tensor>>;
  release(): Promise<void>;
}

export interface OnnxRuntime {
  InferenceSession: { create(path: string, options: object): Promise<Session> };
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => Tensor;
  Tokenizer: new (
    definition: object,
    config: object,
  ) => {
    encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
    decode(ids: number[]): string;
  };
}

function folder(): string {
  return join(homeDir(), "runtime", `${ONNX.name}-${ONNX.version}-tokenizers-${TOKENIZERS.version}`);
}

export function hasOnnxRuntime(): boolean {
  return [ONNX, TOKENIZERS].every(({ name }) => resolveIn(folder(), name));
}

export async function loadOnnxRuntime(feedback: Feedback, signal: AbortSignal): Promise<OnnxRuntime> {
  const packages = [ONNX, TOKENIZERS].map(({ name, version }) => `${name}@${version}`);
  const installation = { name: ONNX.name, purpose: "the encoder's runtime", packages, folder: folder() };
  await ensureInstalled(installation, hasOnnxRuntime, feedback, signal);
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const load = async (name: string): Promise<OnnxRuntime> => {
    const library = await import(pathToFileURL(resolveIn(folder(), name) as string).href);
    return library.default ?? library;
  };
  const { InferenceSession, Tensor } = await load(ONNX.name);
  return { InferenceSession, Tensor, Tokenizer: (await load(TOKENIZERS.name)).Tokenizer };
}
