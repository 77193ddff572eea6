import { score } from "../../src/index.js";

/** The samples that a scorer would be given, in input order, and the run. */
export async function read(source, options = {}) {
  const echo = { name: "echo", score: (sample) => ({ value: 1, details: sample }) };
  const run = await score(source, { metrics: [echo], ...options });
  return { ...run, samples: run.results.map(({ scores }) => scores.echo.details) };
}

export const essentials = ({ task_id, model, problem, code, label }) => ({
  task_id,
  model,
  problem,
  code,
  label,
});
