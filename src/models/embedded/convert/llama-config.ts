import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AssizeError, messageOf } from "../../../base/errors.js";

interface RopeScaling {
  rope_type?: string;
  type?: string;
  rope_theta?: number;
  factor: number;
  low_freq_factor: number;
  high_freq_factor: number;
  original_max_position_embeddings: number;
}

export interface LlamaConfig {
  architectures?: string[];
  model_type?: string;
  vocab_size: number;
  hidden_size: number;
  intermediate_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  num_key_value_heads: number;
  head_dim: number;
  max_position_embeddings: number;
  rms_norm_eps: number;
  rope_theta: number;
  rope_scaling?: RopeScaling;
  rope_parameters?: RopeScaling;
  quantization_config?: unknown;
  bos_token_id?: number;
  eos_token_id?: number | number[];
}

export function cannotConvert(what: string): AssizeError {
  return new AssizeError(
    `${what}, which Assize cannot convert. Convert it with llama.cpp's convert_hf_to_gguf.py and pass local:FILE.gguf, or name a GGUF repository.`,
  );
}

export function readJsonFile<T>(folder: string, name: string): T {
  try {
    return JSON.parse(readFileSync(join(folder, name), "utf8"));
  } catch (error) {
    throw cannotConvert(`The model has no usable ${name} (${messageOf(error)})`);
  }
}

/** The model's `config.json` with its defaults filled in. Throws unless it describes a plain Llama. */
export function readLlamaConfig(folder: string, name: string): LlamaConfig {
  const config = readJsonFile<LlamaConfig>(folder, "config.json");
  const architecture = config.architectures?.[0] ?? config.model_type;
  if (architecture !== "LlamaForCausalLM" && architecture !== "llama")
    throw cannotConvert(`${name} has the architecture ${architecture}`);
  if (config.quantization_config) throw cannotConvert(`${name} is already quantised in another format`);
  const rope = config.rope_scaling ?? config.rope_parameters;
  const ropeType = rope?.rope_type ?? rope?.type ?? "default";
  if (!["default", "linear", "llama3"].includes(ropeType))
    throw cannotConvert(`${name} uses ${ropeType} position scaling`);
  return {
    ...config,
    num_key_value_heads: config.num_key_value_heads ?? config.num_attention_heads,
    head_dim: config.head_dim ?? config.hidden_size / config.num_attention_heads,
    rope_theta: config.rope_theta ?? rope?.rope_theta ?? 10_000,
    rope_scaling: rope && { ...rope, rope_type: ropeType },
  };
}
