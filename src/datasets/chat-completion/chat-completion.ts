/** A reply of OpenAI's chat protocol, saved whole. Each of its `choices` is a sample. */
import { readChat } from "../../records/chat.js";
import type { Dataset, Layout } from "../dataset.js";

const layout: Layout = (columns) => {
  const choices = columns.peek("choices");
  if (!Array.isArray(choices) || columns.isFilled("code") || !choices.some((choice) => choice?.message))
    return undefined;
  const programs = choices.map((choice) => ({ text: readChat(choice)?.reply ?? "" }));
  return { answers: { field: "code", programs }, replaces: ["choices"] };
};

export const chatCompletion: Dataset = { layout };
