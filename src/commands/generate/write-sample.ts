/** Takes one task through a pipeline, to one sample. */

import { NoReply } from "../../models/brake.js";
import type { Judge } from "../../models/judge.js";
import type { ModelRequest, Reply, Sampling } from "../../models/model.js";
import { referenceDescriptionOf } from "../../records/description.js";
import { loadImages } from "../../records/images.js";
import type { Sample } from "../../records/sample.js";
import { isUnfinished, type Score } from "../../records/score.js";
import { answerOf } from "../../replies/answer.js";
import { finalAnswer } from "../../replies/chat/final-answer.js";
import { type Pipeline, showsImages } from "./pipelines.js";
import { askForCode, askForCodeFrom, askForDescription, askForRevision } from "./prompts.js";
import type { Template } from "./template.js";

/** What a line of the results says of how its sample came about. */
export interface Written {
  /** The reply, untouched. */
  code: string;
  /** "length" if the reply was cut off by the limit on tokens. */
  finish: "stop" | "length";
  /** Where the provider gives it apart from the reply. */
  reasoning?: string;
  /** Of the calls behind this sample. */
  usage: { input: number; output: number };
  /** Of a pipeline that describes the diagram first. */
  diagram_description?: string;
  description_finish?: "stop" | "length";
  /** Of an iterative pipeline: how often the model was shown a failure. */
  revisions?: number;
}

export interface Writer {
  pipeline: Pipeline;
  model: Judge;
  /** Turns a specification into code. */
  coder: Judge;
  sampling: Sampling;
  /** The user set the temperature of `sampling`. */
  isTemperatureChosen: boolean;
  /** For code from the model's own specification, where the variety is in the specifications. */
  greedy: Sampling;
  system?: string;
  template?: Template;
  /** For an iterative pipeline. */
  revising?: { most: number; test(sample: Sample): Promise<Score> };
}

/** Throws `NoReply` where there is no sample to give. */
export async function writeSample(task: Sample, index: number, writer: Writer): Promise<Written> {
  const { pipeline, model, coder, sampling, greedy, system, revising } = writer;
  const describes = pipeline.from === "own description";
  const images = showsImages(pipeline) ? loadImages(task.images) : undefined;
  const usage = { input: 0, output: 0 };
  const ask = async (judge: Judge, request: ModelRequest, repeat: number): Promise<Reply> => {
    const isChosen = writer.isTemperatureChosen && request.sampling === sampling;
    const isTemperatureDefault = request.sampling?.temperature === 0 && !isChosen;
    const usable = (earlier: Reply): boolean => !whyNoAnswer(earlier);
    const reply = await judge.ask({ system, ...request }, { repeat, usable, isTemperatureDefault });
    const lack = whyNoAnswer(reply);
    if (lack) throw lack;
    usage.input += reply.usage.input;
    usage.output += reply.usage.output;
    return reply;
  };
  const attempt = async (user: string): Promise<Written> => {
    const reply = await ask(model, { user, images, sampling }, index);
    if (!describes) return { ...keepReply(reply), usage };
    const description = finalAnswer(reply.text).trim();
    const coded = await ask(coder, { user: askForCodeFrom(description, task), sampling: greedy }, 0);
    return {
      ...keepReply(coded),
      usage,
      diagram_description: description,
      description_finish: keepReply(reply).finish,
    };
  };

  const first = firstPrompt(task, writer);
  let written = await attempt(first);
  if (!revising) return written;
  let revisions = 0;
  for (; revisions < revising.most; revisions++) {
    const given = { ...task, code: written.code };
    const score = await revising.test({ ...given, ...answerOf(given, "") });
    if (isUnfinished(score)) throw new NoReply(score.cause ?? "sandbox_error", score.reason ?? "");
    if (score.value !== 0) break;
    const answer = written.diagram_description ?? finalAnswer(written.code);
    written = await attempt(
      askForRevision(first, answer, score.reason ?? "", describes ? "specification" : "program"),
    );
  }
  return { ...written, revisions };
}

function firstPrompt(task: Sample, { pipeline, template }: Writer): string {
  if (pipeline.from === "reference description")
    return askForCodeFrom(referenceDescriptionOf(task) ?? "", task);
  if (template) return template(task);
  return pipeline.from === "task" ? askForCode(task, pipeline) : askForDescription(task);
}

function keepReply({ text, finish, reasoning }: Reply): Pick<Written, "code" | "finish" | "reasoning"> {
  return { code: text, finish: finish === "length" ? "length" : "stop", reasoning };
}

/** Such a reply says nothing of the model's code. As a sample it would count as a wrong one. */
function whyNoAnswer({ text, finish }: Reply): NoReply | undefined {
  if (finish === "too_long") return new NoReply("too_long", text);
  if (finish === "refused")
    return new NoReply("refused", `The model refused, or its provider blocked the request. ${text}`.trim());
  if (finalAnswer(text).trim() !== "") return undefined;
  return finish === "length"
    ? new NoReply("truncated", "The limit on tokens was reached before the answer began. Raise --max-tokens.")
    : new NoReply("empty", "The reply holds no text.");
}
