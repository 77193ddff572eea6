import { MIB } from "../../base/limits.js";

export const DEFAULT_MEMORY_MIB = 4096;
/** Processes and threads together. */
const TASKS = 128;

export const SAMPLE_LIMITS = { tasks: TASKS, fileBytes: 64 * MIB, scratchBytes: 256 * MIB };
export const BUILD_LIMITS = {
  tasks: TASKS,
  fileBytes: 1024 * MIB,
  scratchBytes: 2048 * MIB,
  memoryBytes: 4096 * MIB,
};
/** Of the files that a job wrote. Those that do not fit are left out. */
export const KEPT_LIMITS = { files: 1000, bytes: 16 * MIB };
/** What one job may spend on loading libraries before that counts as its own time. */
export const LOADING_SECONDS = 120;
export const LARGEST_FRAME = 256 * MIB;
/** Of standard error, this much is kept from each end. */
export const STDERR_BYTES = 16_384;
