/** The question about one sample: that of `correctness`, or of `patch`, with what evidence found. */
import { packagePath } from "../../base/paths.js";
import { shorten } from "../../base/text.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import { fence } from "../../replies/markdown.js";
import type { Asker } from "../asker.js";
import { combineRepeats } from "../rubric/combine.js";
import { materialMaker } from "../rubric/material.js";
import { gradingRequests } from "../rubric/prompt.js";
import { replyReader } from "../rubric/reply-reader.js";
import { loadRubric } from "../rubric/rubric.js";

const MOST_FACTS = 8;
const LONGEST_FACT = 400;
const NO_STATEMENT =
  "No task is given. Take what the candidate is meant to do from its names, comments and types.";

/** A score from 0 to 4, or `undefined` if no reply came. */
export type Grader = (asker: Asker, sample: Sample, facts: string[]) => Promise<Score | undefined>;

export async function loadGrader(steps = false): Promise<Grader> {
  const [ofCode, ofPatch] = await Promise.all([
    loadRubricGrader("correctness", steps),
    loadRubricGrader("patch", steps),
  ]);
  return (asker, sample, facts) => (sample.patch === undefined ? ofCode : ofPatch)(asker, sample, facts);
}

async function loadRubricGrader(name: string, steps: boolean): Promise<Grader> {
  const rubric = await loadRubric(packagePath("rubrics", `${name}.yaml`));
  const showSample = await materialMaker(rubric, { reference: false });
  const requestFor = gradingRequests(rubric, { steps });
  const read = replyReader(rubric);
  return async (asker, sample, facts) => {
    if (sample.code.trim() === "") return { value: 0, reason: "The sample is empty, so no judge was asked." };
    const material = [sample.problem === undefined && NO_STATEMENT, showSample(sample), findings(facts)];
    const request = requestFor(material.filter(Boolean).join("\n\n"));
    const scores = await asker.ask(
      request,
      (reply) => read(reply, sample.code),
      ({ value }) => value !== null,
    );
    return scores.length > 0 ? combineRepeats(scores) : undefined;
  };
}

/** Fenced, since facts quote what the sample returned. */
function findings(facts: string[]): string | undefined {
  if (facts.length === 0) return undefined;
  const lines = facts.slice(0, MOST_FACTS).map((fact) => `- ${shorten(fact, LONGEST_FACT)}`);
  return `What running the candidate showed (other samples can be wrong too):\n${fence(lines.join("\n"))}`;
}
