import type { RunnableLanguage, Toolchain } from "../languages/parts/runner.js";

/** Each is loaded only when a sample needs it. */
export const LANGUAGES: Record<string, () => Promise<Toolchain>> = {
  python: async () => (await import("../languages/python/runner/toolchain.js")).toolchain,
  javascript: async () => (await import("../languages/javascript/runner/toolchain.js")).toolchain,
  java: async () => (await import("../languages/java/runner/toolchain.js")).toolchain,
  cpp: async () => (await import("../languages/cpp/runner/toolchain.js")).toolchain,
  go: async () => (await import("../languages/go/runner/toolchain.js")).toolchain,
};

export function isRunnable(language: string | undefined): language is RunnableLanguage {
  return language !== undefined && Object.hasOwn(LANGUAGES, runnerNameOf(language));
}

export function runnerNameOf(language: string): string {
  return language === "typescript" ? "javascript" : language;
}

/** For code that is too short or too broken to show its language, when its task does not either. */
export const USUAL_LANGUAGE = "python";
