/** Llama-architecture safetensors to GGUF, in little memory and without Python. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isConversionInput } from "../catalogue.js";
import { float, integer, type Metadata, type Tensor, text, writeGguf } from "./gguf-file.js";
import { cannotConvert, type LlamaConfig, readLlamaConfig } from "./llama-config.js";
import { listTensors, type SourceTensor } from "./safetensors.js";
import { vocabularyMetadata } from "./vocabulary.js";

const ROWS_AT_ONCE = 1024;

const GGUF_NAMES: Record<string, string> = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

export async function convertLlama(
  folder: string,
  target: string,
  onTensor: (done: number, total: number) => void,
): Promise<void> {
  const config = readLlamaConfig(folder, folder);
  const files = readdirSync(folder)
    .filter((name) => isConversionInput(name) && name.endsWith(".safetensors"))
    .sort();
  if (files.length === 0) throw cannotConvert(`${folder} has no weights in model*.safetensors`);
  const sources = (await Promise.all(files.map((name) => listTensors(join(folder, name))))).flat();
  const tensors = sources
    .filter(({ name }) => !name.endsWith("inv_freq"))
    .map((source) => ggufTensor(source, config));
  await writeGguf(
    target,
    { ...shapeMetadata(config), ...vocabularyMetadata(folder, config) },
    [...tensors, ...ropeFactors(config)],
    onTensor,
  );
}

function shapeMetadata(config: LlamaConfig): Metadata {
  const scaling = config.rope_scaling;
  return {
    "general.architecture": text("llama"),
    "general.quantization_version": integer(2),
    "llama.vocab_size": integer(config.vocab_size),
    "llama.context_length": integer(config.max_position_embeddings),
    "llama.embedding_length": integer(config.hidden_size),
    "llama.feed_forward_length": integer(config.intermediate_size),
    "llama.block_count": integer(config.num_hidden_layers),
    "llama.attention.head_count": integer(config.num_attention_heads),
    "llama.attention.head_count_kv": integer(config.num_key_value_heads),
    "llama.attention.key_length": integer(config.head_dim),
    "llama.attention.value_length": integer(config.head_dim),
    "llama.attention.layer_norm_rms_epsilon": float(config.rms_norm_eps),
    "llama.rope.dimension_count": integer(config.head_dim),
    "llama.rope.freq_base": float(config.rope_theta),
    ...(scaling?.rope_type === "linear" && {
      "llama.rope.scaling.type": text("linear"),
      "llama.rope.scaling.factor": float(scaling.factor),
    }),
  };
}

function ggufTensor({ name, shape, read }: SourceTensor, { head_dim }: LlamaConfig): Tensor {
  const [, layer, part = "", kind] = /^(?:model\.layers\.(\d+)\.)?(.+)\.(weight|bias)$/.exec(name) ?? [];
  const ggufPart = GGUF_NAMES[part];
  if (!ggufPart) throw cannotConvert(`The model has a tensor ${name}`);
  const [rows = 0, width = 1] = shape;
  const rotates = ggufPart === "attn_q" || ggufPart === "attn_k";
  const step = rotates ? head_dim : ROWS_AT_ONCE;
  return {
    name: `${layer === undefined ? "" : `blk.${layer}.`}${ggufPart}.${kind}`,
    shape,
    async *values() {
      for (let row = 0; row < rows; row += step) {
        const values = await read(row * width, Math.min(step, rows - row) * width);
        yield rotates ? interleaveHalves(values, width) : values;
      }
    },
  };
}

/** In one attention head, Transformers rotates row i with row i + half; llama.cpp rotates neighbouring rows. */
function interleaveHalves(head: Float32Array, width: number): Float32Array {
  const rows = head.length / width;
  const result = new Float32Array(head.length);
  for (let row = 0; row < rows; row++) {
    const source = (row >> 1) + (row % 2) * (rows / 2);
    result.set(head.subarray(source * width, (source + 1) * width), row * width);
  }
  return result;
}

/** Llama 3.1 stretches long wavelengths by `factor`, keeps short ones, and blends those between. */
function ropeFactors({ rope_scaling: scaling, rope_theta, head_dim }: LlamaConfig): Tensor[] {
  if (scaling?.rope_type !== "llama3") return [];
  const factors = Float32Array.from({ length: head_dim / 2 }, (_, pair) => {
    const turns =
      scaling.original_max_position_embeddings / (2 * Math.PI * rope_theta ** ((2 * pair) / head_dim));
    const kept = Math.min(
      1,
      Math.max(0, (turns - scaling.low_freq_factor) / (scaling.high_freq_factor - scaling.low_freq_factor)),
    );
    return 1 / ((1 - kept) / scaling.factor + kept);
  });
  return [{ name: "rope_freqs.weight", shape: [factors.length], values: () => [factors] }];
}
