import type { Language, RunnableLanguage } from "../languages/parts/runner.js";

/** Each is loaded only when a sample needs it. */
export const LANGUAGES: Record<string, () => Promise<Language>> = {
  python: async () => (await import("../languages/python/runner/toolchain.js")).python,
  javascript: async () => (await import("../languages/javascript/runner/toolchain.js")).javascript,
  java: async () => (await import("../languages/java/runner/toolchain.js")).java,
  cpp: async () => (await import("../languages/cpp/runner/toolchain.js")).cpp,
  go: async () => (await import("../languages/go/runner/toolchain.js")).go,
};

export function isRunnable(language: string | undefined): language is RunnableLanguage {
  return language !== undefined && Object.hasOwn(LANGUAGES, runnerNameOf(language));
}

export function runnerNameOf(language: string): string {
  return language === "typescript" ? "javascript" : language;
}

/** For code that is too short or too broken to show its language, when its task does not either. */
export const USUAL_LANGUAGE = "python";
