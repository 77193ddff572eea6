import type { Feedback } from "../base/feedback.js";
import type { JudgeSpec } from "./judge-spec.js";
import type { Model, Settings } from "./model.js";

export interface ModelOptions {
  settings: Settings;
  timeoutSeconds: number;
  /** A dry run downloads nothing, and needs no key. */
  dryRun: boolean;
  /** Its calls go into files, so it needs neither a key nor an address. */
  isOffline?: boolean;
  feedback: Feedback;
}

/** On this machine. Each kind of model is loaded only when it is named. */
export async function openModel(
  spec: JudgeSpec,
  { settings, timeoutSeconds, dryRun, isOffline, feedback }: ModelOptions,
  signal: AbortSignal,
): Promise<Model> {
  if (spec.own)
    return (await import("./own-model.js")).ownModel(spec.own, spec, { settings, timeoutSeconds });
  if (spec.provider === "fake") return (await import("./fake-model.js")).fakeModel(spec);
  if (spec.provider === "local") {
    const { openEmbeddedModel } = await import("./embedded/embedded-model.js");
    return openEmbeddedModel(spec, { settings, dryRun, feedback, signal });
  }
  const { openServedModel } = await import("./served/served-model.js");
  return openServedModel(spec, { settings, timeoutSeconds, dryRun, isOffline, warn: feedback.warn });
}
