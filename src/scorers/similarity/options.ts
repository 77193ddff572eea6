import { someText } from "../../options/kinds.js";
import { GROUPS, group, type Values } from "../../options/option.js";

const USUAL_ENCODER = "Xenova/all-MiniLM-L6-v2";

export const SIMILARITY = group(GROUPS.metrics, {
  encoder: {
    flag: "--encoder <model>",
    help: "for codebertscore: an ONNX model on Hugging Face, or its folder",
    kind: someText,
    default: USUAL_ENCODER,
    config: {
      locate: (name, { nearIfThere }) => nearIfThere(name),
      risk: (name) => (name === USUAL_ENCODER ? undefined : `loads ${name} outside the sandbox`),
    },
  },
});

export type SimilarityOptions = Values<typeof SIMILARITY>;
