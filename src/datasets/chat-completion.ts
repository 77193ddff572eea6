/** A reply of OpenAI's chat protocol, saved whole. Each of its `choices` is a sample. */
import { readChat } from "../records/chat.js";
import type { Layout } from "./layout.js";

export const chatCompletion: Layout = (columns) => {
  const choices = columns.peek("choices");
  if (!Array.isArray(choices) || columns.isFilled("code") || !choices.some((choice) => choice?.message))
    return undefined;
  const programs = choices.map((choice) => ({ text: readChat(choice)?.reply ?? "" }));
  return { fields: {}, answers: { field: "code", programs }, replaces: ["choices"] };
};
