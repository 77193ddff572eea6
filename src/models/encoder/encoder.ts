/** A BERT-like model that gives each token a vector. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AssizeError, messageOf } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { sumOfSquares } from "../../stats/cross-table.js";
import { threadCount } from "../embedded/hardware.js";
import { type EncoderSource, ensureEncoder } from "./encoder-files.js";
import { loadOnnxRuntime, type OnnxRuntime, type Session, type Tensor } from "./onnx-runtime.js";

const LARGEST_WINDOW = 512;

export interface Encoder {
  name: string;
  tokenise(text: string): number[];
  textOf(id: number): string;
  /** One unit vector for each token, however many there are. */
  embed(ids: number[]): Promise<Float32Array[]>;
  close(): Promise<void>;
}

export async function openEncoder(
  source: EncoderSource,
  feedback: Feedback,
  signal: AbortSignal,
): Promise<Encoder> {
  const model = await ensureEncoder(source, feedback, signal);
  const runtime = await loadOnnxRuntime(feedback, signal);
  try {
    const encoder = await load(source, model, runtime);
    // A model of the wrong kind should stop the run here, and not fail on every sample.
    await encoder.embed(encoder.tokenise("x"));
    return encoder;
  } catch (error) {
    throw new AssizeError(`Cannot run the encoder ${source.id}: ${messageOf(error)}`, { cause: error });
  }
}

async function load({ id, folder }: EncoderSource, model: string, runtime: OnnxRuntime): Promise<Encoder> {
  const read = (file: string): Record<string, unknown> =>
    existsSync(join(folder, file)) ? JSON.parse(readFileSync(join(folder, file), "utf8")) : {};
  const settings = read("tokenizer_config.json");
  const tokenizer = new runtime.Tokenizer(read("tokenizer.json"), settings);
  const tokenise = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  // The marks that the model expects around a text, such as [CLS] and [SEP].
  const marked = tokenizer.encode("x", { add_special_tokens: true }).ids;
  const before = marked.slice(0, marked.indexOf(tokenise("x")[0] as number));
  const after = marked.slice(before.length + tokenise("x").length);
  const limits = [settings.model_max_length, read("config.json").max_position_embeddings];
  const window = Math.min(LARGEST_WINDOW, ...limits.filter((limit) => typeof limit === "number"));
  const session = await runtime.InferenceSession.create(model, {
    intraOpNumThreads: threadCount(),
    // By default an idle thread spins, which takes a core from the tests and the other metrics of the run.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return {
    name: id,
    tokenise,
    textOf: (token) => tokenizer.decode([token]),
    async embed(ids) {
      const vectors: Float32Array[] = [];
      for (const part of evenParts(ids, window - before.length - after.length)) {
        const all = await run(session, runtime, [...before, ...part, ...after]);
        vectors.push(...all.slice(before.length, before.length + part.length));
      }
      return vectors;
    },
    close: () => session.release(),
  };
}

/** Of equal length, so that no last part is left with hardly any context. */
function evenParts(ids: number[], longest: number): number[][] {
  const parts = Math.ceil(ids.length / longest);
  const edge = (at: number): number => Math.round((at * ids.length) / parts);
  return Array.from({ length: parts }, (_, at) => ids.slice(edge(at), edge(at + 1)));
}

async function run(session: Session, runtime: OnnxRuntime, ids: number[]): Promise<Float32Array[]> {
  const values: Record<string, number[]> = {
    input_ids: ids,
    attention_mask: ids.map(() => 1),
    token_type_ids: ids.map(() => 0),
  };
  const inputs = session.inputNames.map((name): [string, Tensor] => {
    const given = values[name];
    if (!given) throw new Error(`it wants the input "${name}", which an encoder does not take.`);
    return [name, new runtime.Tensor("int64", BigInt64Array.from(given, BigInt), [1, ids.length])];
  });
  const name = session.outputNames.find((output) => /^(last_hidden_state|token_embeddings)$/.test(output));
  if (!name) throw new Error("it has no output last_hidden_state. Export it for feature extraction.");
  const { data, dims } = (await session.run(Object.fromEntries(inputs), [name]))[name] as Tensor;
  if (!(data instanceof Float32Array)) throw new Error("its output is not of 32-bit floats.");
  const width = dims.at(-1) as number;
  return ids.map((_, at) => toUnitLength(data.subarray(at * width, (at + 1) * width)));
}

/** It is changed in place. */
function toUnitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(sumOfSquares(vector)) || 1;
  for (let at = 0; at < vector.length; at++) (vector[at] as number) /= length;
  return vector;
}
