import { generateText } from "ai";
import { rank } from "assize";

/** Asks an AI SDK model `n` times, and gives the answer most likely to be right. `options` are those of `rank`. */
export async function bestOfN({ model, problem, n = 4, ...options }) {
  const calls = await Promise.allSettled(
    Array.from({ length: n }, () => generateText({ model, prompt: problem, temperature: 0.8 })),
  );
  const candidates = calls.filter(({ status }) => status === "fulfilled").map(({ value }) => value.text);
  if (candidates.length === 0) throw calls[0].reason;

  const { best } = await rank({ problem, candidates }, { judge: "none", ...options });
  const [{ value, cause, reason }] = Object.values(best.scores);
  // With no verdict on any candidate, the pick is merely the first.
  if (value === null) throw new Error(`No candidate has a verdict (${cause}): ${reason}`);
  return { code: best.code, value, reason };
}
