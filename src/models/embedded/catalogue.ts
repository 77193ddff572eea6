import { existsSync } from "node:fs";
import { AssizeError } from "../../base/errors.js";
import type { HubFile, Repository } from "../../base/hub.js";
import { expandedPath } from "../../base/paths.js";

export interface HubSource extends Repository {
  /** A GGUF file's path in the repository, or a quantisation such as Q4_K_M. */
  file?: string;
}

/** By what follows `local:`. */
export const NAMED_MODELS: Record<string, HubSource & { about: string }> = {
  "": {
    name: "Qwen/Qwen3-4B-GGUF",
    revision: "main",
    file: "Qwen3-4B-Q4_K_M.gguf",
    about: "Qwen3-4B, 2.5 GB",
  },
  large: {
    name: "Qwen/Qwen3-8B-GGUF",
    revision: "main",
    file: "Qwen3-8B-Q4_K_M.gguf",
    about: "Qwen3-8B, 5.0 GB",
  },
  tiny: {
    name: "HuggingFaceTB/SmolLM2-135M-Instruct",
    revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    about: "SmolLM2-135M, 269 MB",
  },
};

/** What follows `local:`: a name, a path, or `OWNER/REPO[@REVISION][:QUANT or /FILE]`. */
export function sourceOf(id: string): HubSource | { path: string } {
  if (Object.hasOwn(NAMED_MODELS, id)) return NAMED_MODELS[id] as HubSource;
  const path = expandedPath(id);
  if (existsSync(path)) return { path };
  const [, name, revision = "main", file] =
    /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?(?:[:/](.+))?$/.exec(id) ?? [];
  if (name && !name.endsWith(".gguf")) return { name, revision, file };
  throw new AssizeError(
    `There is no file or folder ${id}, and it is not a Hugging Face repository of the form OWNER/REPO.`,
  );
}

const SHARD = /-\d{5}-of-\d{5}\.gguf$/;
const PREFERRED_QUANTISATIONS = ["Q4_K_M", "Q5_K_M", "Q8_0", "Q4_0"];

/** The GGUF file to run, with its other shards after it; `undefined` if the repository has none. */
export function chooseGguf(files: HubFile[], { name, file: wanted }: HubSource): HubFile[] | undefined {
  const ggufs = files
    .filter(({ path }) => path.endsWith(".gguf") && !/mmproj/i.test(path))
    .sort((a, b) => a.path.localeCompare(b.path));
  if (ggufs.length === 0 && wanted === undefined) return undefined;
  const stemOf = ({ path }: HubFile): string => path.replace(SHARD, "").replace(/\.gguf$/, "");
  const named = (text: string): HubFile | undefined =>
    ggufs.find(({ path }) => path === text) ??
    ggufs.find((file) => new RegExp(`[-._]${text.replace(/\W/g, ".")}$`, "i").test(stemOf(file)));
  const onlyOne = new Set(ggufs.map(stemOf)).size === 1 ? ggufs[0] : undefined;
  const chosen =
    wanted === undefined ? (onlyOne ?? PREFERRED_QUANTISATIONS.map(named).find(Boolean)) : named(wanted);
  if (!chosen) {
    throw new AssizeError(
      `Name one of the GGUF files of ${name}, as local:${name}/FILE. It has: ${ggufs.map(({ path }) => path).join(", ") || "none"}.`,
    );
  }
  return SHARD.test(chosen.path)
    ? ggufs.filter((file) => SHARD.test(file.path) && stemOf(file) === stemOf(chosen))
    : [chosen];
}

/** The files that a conversion reads. */
export function isConversionInput(path: string): boolean {
  return /^(model[\w.-]*\.safetensors|config\.json|tokenizer\.json|tokenizer_config\.json|chat_template\.jinja)$/.test(
    path,
  );
}
