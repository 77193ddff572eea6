import type { Language, RunnableLanguage } from "./runner.js";

/** Each is loaded only when a sample needs it. */
export const LANGUAGES: Record<string, () => Promise<Language>> = {
  python: async () => (await import("./python.js")).python,
  javascript: async () => (await import("./javascript/javascript.js")).javascript,
  java: async () => (await import("./java/java.js")).java,
  cpp: async () => (await import("./cpp/cpp.js")).cpp,
  go: async () => (await import("./go/go.js")).go,
};

export function isRunnable(language: string | undefined): language is RunnableLanguage {
  return language !== undefined && Object.hasOwn(LANGUAGES, runnerNameOf(language));
}

export function runnerNameOf(language: string): string {
  return language === "typescript" ? "javascript" : language;
}

/** For code that is too short or too broken to show its language, when its task does not either. */
export const USUAL_LANGUAGE = "python";
