import { loadRuntime } from "../../src/models/embedded/runtime.js";
import { ensureWeights } from "../../src/models/embedded/weights.js";

const feedback = { progress: () => {}, warn: () => {}, confirm: async () => true };
export const signal = new AbortController().signal;

/** Both are fetched once, into ASSIZE_HOME. */
export const tinyPath = async () => (await ensureWeights("tiny", feedback, signal)).path;
export const runtime = () => loadRuntime(feedback, signal);
