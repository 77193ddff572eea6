import type { Feedback } from "../../base/feedback.js";
import type { Hooks } from "./options.js";

/** Passes each warning on once, and keeps them for the summary. */
export function feedbackFor({ onWarning, onProgress, confirm }: Hooks): Feedback & { warnings: string[] } {
  const warnings: string[] = [];
  return {
    warnings,
    warn(message) {
      if (warnings.includes(message)) return;
      warnings.push(message);
      onWarning?.(message);
    },
    progress: (progress) => onProgress?.(progress),
    confirm: async (question, unattended = true) => (await confirm?.(question, unattended)) ?? unattended,
  };
}
