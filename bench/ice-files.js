// ICE-Score's HumanEval files as they were published: one object for each task, with keys such as "3" and "grade-3".
import { readData } from "./support.js";

/** `field("grade")` is what the file records under that name for the sample. */
export function recordedSamples(language, tasks = Number.POSITIVE_INFINITY) {
  return readData(`ice-score/humaneval/humaneval_${language}_grade.json`)
    .slice(0, tasks)
    .flatMap((task) =>
      Object.keys(task)
        .filter((key) => /^\d+$/.test(key))
        .map((key) => ({ task, completion: task[key], field: (name) => task[`${name}-${key}`] })),
    );
}

/** The Python samples of the first `tasks` tasks, in the file's order. */
export function iceSamples(tasks) {
  return recordedSamples("python", tasks).map(({ task, completion, field }) => ({
    task_id: task.task_id,
    prompt: task.intent,
    completion,
    label: field("grade").execution,
    gpt35: field("gpt35_nsnr"),
  }));
}
