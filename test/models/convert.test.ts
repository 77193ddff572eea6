import { join } from "node:path";
import { gguf } from "@huggingface/gguf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convertLlama } from "../../src/models/embedded/convert/convert-llama.js";
import { quantise } from "../../src/models/embedded/convert/gguf-file.js";
import { fromHalf } from "../../src/models/embedded/convert/safetensors.js";
import { loadEngine } from "../../src/models/embedded/engine.js";
import { file, scratch } from "../support/files.js";
import { runtime, signal } from "../support/tiny.js";

test("8-bit blocks come back within half a step", () => {
  fc.assert(
    fc.property(
      fc.float32Array({ minLength: 32, maxLength: 32, min: -100, max: 100, noNaN: true }),
      (values) => {
        const block = quantise(values);
        const step = Math.max(...values.map(Math.abs)) / 127;
        const errors = [...values].map((value, at) =>
          Math.abs(block.readInt8(2 + at) * fromHalf(block.readUInt16LE()) - value),
        );
        expect(Math.max(...errors)).toBeLessThanOrEqual(step * 0.57 + 1e-5);
      },
    ),
  );
});

function safetensors(shapes) {
  let end = 0;
  const header = Object.entries(shapes).map(([name, shape]) => {
    const start = end;
    end += 2 * shape.reduce((a, b) => a * b);
    return [`${name}.weight`, { dtype: "F16", shape, data_offsets: [start, end] }];
  });
  const json = Buffer.from(JSON.stringify(Object.fromEntries(header)));
  const values = Uint16Array.from({ length: end / 2 }, (_, at) => 0x2000 + ((at * 7919) % 2048));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer),
    json,
    Buffer.from(values.buffer),
  ]);
}

test("a sharded half-precision model with a SentencePiece vocabulary and Llama 3's positions loads and runs", async () => {
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
  );
  const pieces = ["<unk>", "<s>", "</s>", ...bytes, "bc", "ab", "▁a", "▁", "a", "b", "c"];
  const folder = scratch();
  const rope_scaling = {
    rope_type: "llama3",
    factor: 8,
    low_freq_factor: 1,
    high_freq_factor: 4,
    original_max_position_embeddings: 64,
  };
  const sizes = {
    vocab_size: 288,
    hidden_size: 64,
    intermediate_size: 64,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    max_position_embeddings: 512,
  };
  file(
    "config.json",
    JSON.stringify({
      model_type: "llama",
      ...sizes,
      rms_norm_eps: 1e-5,
      bos_token_id: 1,
      eos_token_id: [2],
      rope_scaling,
    }),
    folder,
  );
  const model = {
    type: "BPE",
    byte_fallback: true,
    unk_token: "<unk>",
    vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
  };
  file(
    "tokenizer.json",
    JSON.stringify({ model, added_tokens: [1, 2].map((id) => ({ id, content: pieces[id], special: true })) }),
    folder,
  );
  const matrices = [
    "self_attn.q_proj",
    "self_attn.k_proj",
    "self_attn.v_proj",
    "self_attn.o_proj",
    "mlp.gate_proj",
    "mlp.up_proj",
    "mlp.down_proj",
  ];
  const layer = [
    ...matrices.map((name) => [name, [64, 64]]),
    ["input_layernorm", [64]],
    ["post_attention_layernorm", [64]],
  ];
  file(
    "model-00001-of-00002.safetensors",
    safetensors(Object.fromEntries(layer.map(([name, shape]) => [`model.layers.0.${name}`, shape]))),
    folder,
  );
  file(
    "model-00002-of-00002.safetensors",
    safetensors({ "model.embed_tokens": [288, 64], "model.norm": [64], lm_head: [288, 64] }),
    folder,
  );

  const path = join(folder, "model.gguf");
  await convertLlama(folder, path, () => {});
  expect((await gguf(path, { allowLocalFile: true })).tensorInfos.map(({ name }) => name)).toContain(
    "rope_freqs.weight",
  );
  const engine = await loadEngine(await runtime(), path, { contextSize: 256, reusePrefix: true });
  const tokens = engine.model.tokenize("abc!");
  expect(tokens.map((token) => pieces[token])).toEqual(["▁a", "bc", "<0x21>"]);
  expect([...(await engine.nextToken(tokens, signal)).values()].reduce((a, b) => a + b)).toBeCloseTo(1, 3);
  await engine.close();
});
