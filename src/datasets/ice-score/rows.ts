/** Turns the files of ICE-Score and of its baselines' paper, which hold one object for each task, into a row for each sample. */
type Task = Record<string, unknown> & { intent: string; snippet: string[] };

const CONALA_SYSTEMS = ["baseline", "tranx-annot", "best-tranx", "best-tranx-rerank", "codex"];

export function humanEvalRows(text: string, language: string): object[] {
  // Only the Python tasks are HumanEval's own, and fit its tests.
  const family = language === "python" ? "HumanEval" : `HumanEval-${language}`;
  return (JSON.parse(text) as Task[]).flatMap((task) =>
    Object.keys(task)
      .filter((key) => /^\d+$/.test(key))
      .map((key) => ({
        task_id: `${family}/${task.task_id}`,
        id: `${family}/${task.task_id}#${key}`,
        model: "code-davinci-002",
        language,
        prompt: task.intent,
        completion: task[key],
        reference: task.snippet.map((body) => task.intent + body),
        label: (task[`grade-${key}`] as { execution: number }).execution,
        gpt35: statedScore(task[`raw_gpt35_nsnr-${key}`]),
        gpt35_with_reference: statedScore(task[`raw_gpt35_nswr-${key}`]),
      })),
  );
}

/** The files record 0 for every reply that is not a lone digit, so the replies are read again. "0-4" is the scale. */
function statedScore(reply: unknown): number | null {
  const digit = /^\s*(?:(?:Score|Functional Correctness): *)?([0-4])(?![-.]?\d)/.exec(String(reply))?.[1];
  return digit === undefined ? null : Number(digit);
}

/** `byGrader` lists the same tasks in the same order. */
export function conalaRows(merged: string, byGrader: string | undefined): object[] {
  const graded: Task[] = JSON.parse(byGrader ?? "[]");
  return (JSON.parse(merged) as Task[]).flatMap((task, at) =>
    CONALA_SYSTEMS.map((system) => ({
      task_id: `CoNaLa/${at}`,
      id: `CoNaLa/${at}#${system}`,
      model: system,
      language: "python",
      problem: task.intent,
      code: task[system],
      reference: task.snippet,
      label: task[`grade-${system}`],
      ...(graded[at] && { raters: graded[at][`grade-${system}`] }),
    })),
  );
}
