import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { flag, integer, list, type Metadata, text } from "./gguf-file.js";
import { cannotConvert, type LlamaConfig, readJsonFile } from "./llama-config.js";

const TOKEN_TYPES = { normal: 1, unknown: 2, control: 3, userDefined: 4, unused: 5, byte: 6 };

interface Step {
  type: string;
  individual_digits?: boolean;
  use_regex?: boolean;
  pattern?: { Regex?: string };
  pretokenizers?: Step[];
}

interface TokenizerFile {
  model: {
    type: string;
    vocab: Record<string, number>;
    merges: (string | string[])[];
    byte_fallback?: boolean;
    unk_token?: string;
  };
  added_tokens?: { id: number; content: string; special: boolean }[];
  pre_tokenizer: Step | null;
  post_processor: unknown;
}

interface TokenizerSettings {
  bos_token?: string | { content: string };
  eos_token?: string | { content: string };
  add_bos_token?: boolean;
  chat_template?: string | { name: string; template: string }[];
}

/** The `tokenizer.*` metadata of a GGUF file, from a model's `tokenizer.json`. */
export function vocabularyMetadata(folder: string, config: LlamaConfig): Metadata {
  const tokenizer = readJsonFile<TokenizerFile>(folder, "tokenizer.json");
  const settings = existsSync(join(folder, "tokenizer_config.json"))
    ? readJsonFile<TokenizerSettings>(folder, "tokenizer_config.json")
    : {};
  const { model } = tokenizer;
  if (model.type !== "BPE") throw cannotConvert(`The model has a ${model.type} tokenizer`);

  const tokens = Array.from({ length: config.vocab_size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPES.unused);
  const define = (id: number, token: string, type: number): void => {
    if (id < tokens.length)
      [tokens[id], types[id]] = [token, token === model.unk_token ? TOKEN_TYPES.unknown : type];
  };
  for (const [token, id] of Object.entries(model.vocab))
    define(
      id,
      token,
      model.byte_fallback && /^<0x[\dA-F]{2}>$/.test(token) ? TOKEN_TYPES.byte : TOKEN_TYPES.normal,
    );
  for (const { id, content, special } of tokenizer.added_tokens ?? [])
    define(id, content, special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined);

  const idOf = (token: TokenizerSettings["bos_token"], fallback: number | undefined): number | undefined => {
    const id = tokens.indexOf(typeof token === "object" ? token?.content : (token ?? ""));
    return id >= 0 ? id : (fallback ?? undefined);
  };
  const bos = idOf(settings.bos_token, config.bos_token_id);
  const eos = idOf(settings.eos_token, [config.eos_token_id].flat()[0]);
  const addsBos =
    settings.add_bos_token ??
    /"single":\[\{"SpecialToken"/.test(JSON.stringify(tokenizer.post_processor ?? null));
  const template = chatTemplate(folder, settings);
  return {
    ...(model.byte_fallback ? sentencePiece(tokens) : byteLevel(tokenizer)),
    "tokenizer.ggml.tokens": list(tokens, "STRING"),
    "tokenizer.ggml.token_type": list(types, "INT32"),
    "tokenizer.ggml.add_bos_token": flag(addsBos),
    ...(bos !== undefined && { "tokenizer.ggml.bos_token_id": integer(bos) }),
    ...(eos !== undefined && { "tokenizer.ggml.eos_token_id": integer(eos) }),
    ...(template && { "tokenizer.chat_template": text(template) }),
  };
}

/** SentencePiece numbers its pieces in the order of merging, and llama.cpp merges the highest score first. */
function sentencePiece(tokens: string[]): Metadata {
  return {
    "tokenizer.ggml.model": text("llama"),
    "tokenizer.ggml.scores": list(
      tokens.map((_, id) => -id),
      "FLOAT32",
    ),
  };
}

function byteLevel({ model, pre_tokenizer }: TokenizerFile): Metadata {
  return {
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text(
      splitterName(pre_tokenizer?.pretokenizers ?? (pre_tokenizer ? [pre_tokenizer] : [])),
    ),
    "tokenizer.ggml.merges": list(
      model.merges.map((merge) => [merge].flat().join(" ")),
      "STRING",
    ),
  };
}

/** llama.cpp knows ways to split text by name only. A wrong one would work, badly and without a sign, so there is no default. */
function splitterName(steps: Step[]): string {
  const kinds = steps.map(({ type }) => type).join(" ");
  if (kinds === "ByteLevel" && steps[0]?.use_regex !== false) return "gpt-2";
  if (kinds === "Digits ByteLevel" && steps[0]?.individual_digits) return "smollm";
  if (
    kinds === "Split ByteLevel" &&
    steps[0]?.pattern?.Regex?.includes("[^\\r\\n\\p{L}\\p{N}]?\\p{L}+|\\p{N}{1,3}|")
  )
    return "llama-bpe";
  throw cannotConvert("The model's tokenizer splits text in a way of its own");
}

function chatTemplate(folder: string, { chat_template }: TokenizerSettings): string | undefined {
  const file = join(folder, "chat_template.jinja");
  if (existsSync(file)) return readFileSync(file, "utf8");
  return Array.isArray(chat_template)
    ? chat_template.find(({ name }) => name === "default")?.template
    : chat_template;
}
