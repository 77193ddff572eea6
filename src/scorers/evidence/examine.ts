/** Gathers the evidence on a task's samples, with no model, no hidden test and no reference. */

import type { Language } from "../../languages/language.js";
import { languageNamed } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import type { RunStart } from "../../runs/scorer.js";
import { TaskDatabases } from "../queries/task-databases.js";
import type { TestsOptions } from "../tests/options.js";
import { withTestCode } from "./beyond-calls.js";
import { blind } from "./blind.js";
import type { TaskEvidence } from "./findings.js";
import { openProgramRunner } from "./program-runner.js";
import type { Limits } from "./steps.js";
import { warmUp } from "./warm-up.js";

export interface Examiner {
  /** The samples are those of one task. */
  examine(samples: Sample[]): Promise<TaskEvidence>;
  /** What to install, if the machine has no sandbox, or lacks a toolchain that the run needs. */
  obstacle?: string;
}

export async function openEvidence(
  options: TestsOptions,
  run: RunStart,
  limits?: Partial<Limits>,
): Promise<Examiner> {
  const [runner] = await Promise.all([openProgramRunner(run, options, limits), warmUp(run)]);
  const databases = new TaskDatabases(run);
  if (runner.obstacle === undefined) await databases.check();
  return {
    async examine(given) {
      const samples = given.map(blind);
      if (samples.some(({ repository }) => repository)) {
        const { examinePatches } = await import("./patches/examine-patches.js");
        return examinePatches(samples, run.executor, options);
      }
      const language = chooseQueryLanguage(samples);
      if (!language) {
        const { examinePrograms } = await import("./examine-programs.js");
        return withTestCode(await examinePrograms(samples, runner), samples);
      }
      const { examineQueries } = await import("./queries/examine-queries.js");
      const obstacle = await runner.obstacleTo(language);
      return examineQueries(samples, { language, databases, obstacle, seconds: options.minTimeLimit });
    },
    obstacle: runner.obstacle,
  };
}

/** A task is one of queries if most of the samples that show a language are. */
function chooseQueryLanguage(samples: Sample[]): Language | undefined {
  const shown = samples.flatMap(({ language }) => languageNamed(language) ?? []);
  const ofQueries = shown.filter(({ queries }) => queries);
  return 2 * ofQueries.length > shown.length ? ofQueries[0] : undefined;
}
