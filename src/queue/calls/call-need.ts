import type { JudgeSpec } from "../../models/judge-spec.js";
import type { ModelRequest, Settings } from "../../models/model.js";
import type { Image } from "../../records/images.js";

/** Calls to one model. A job is one attempt, with its whole prompt: the rubric, the sample and the images. */
export interface CallNeed extends Pick<JudgeSpec, "model" | "name" | "role" | "extraBody" | "vision"> {
  kind: "calls";
  /** Where the run was told that the model is. */
  address?: string;
  /** The run names no address, and a `--base-url` would have meant this model. So the worker's does. */
  takesBaseUrl: boolean;
  /** Nobody named it, so it is not worth a big download. */
  isOptional: boolean;
  settings: Settings;
  timeoutSeconds: number;
  rpm?: number;
}

export type SharedImages = Image[];

export interface Call {
  request: Omit<ModelRequest, "images">;
  seed: number;
}
