/** Does the work that only a process's first task would do, while that process waits for its sandbox anyway. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { languageNamed } from "../../languages/list.js";
import type { RunStart } from "../../runs/scorer.js";
import { openParser } from "../../syntax/tree.js";
import { EVIDENCE_JOB } from "./execute.js";
import { LIMITS } from "./steps.js";

const STATEMENT = "Write `add(a, b)`, the sum of two numbers. add(2, 3) == 5";

let isWarm = false;

/** Each part begins once the next process has been started, so that it delays none. */
export async function warmUp({ executor, languages, queue }: RunStart): Promise<void> {
  const language = languageNamed(languages[0]);
  if (isWarm || queue || !language?.runner) return;
  isWarm = true;
  await nextTurn();
  const [{ specificationOf }, { demandsOf }] = await Promise.all([
    import("./statement/specification-of.js"),
    import("./scenarios/demands.js"),
    import("./examine-programs.js"),
  ]);
  await openParser(language.syntax);
  // Whoever needs the sandbox reports its failure.
  await executor
    .jobs(EVIDENCE_JOB, { options: {}, limits: LIMITS })
    .prepare()
    .catch(() => {});
  await nextTurn();
  const sample = { id: "", task_id: "", model: "", code: "", raw: "", columns: {}, problem: STATEMENT };
  // Most of a first reading goes into compiling its patterns, which V8 does again at their second use.
  for (let use = 0; use < 2; use++) {
    await specificationOf([sample], language);
    demandsOf(STATEMENT);
  }
}
