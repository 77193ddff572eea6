import type { ModelRequest } from "../model.js";
import type { LlamaLibrary, LlamaModel } from "./llama-types.js";

/** Stands for the answer while a template is rendered, so that the template opens the answer's own section. */
const ANSWER_MARK = "§answer§";

/** Puts requests into the model's chat template. A sample's text never becomes a control token. */
export interface ChatFrame {
  /** Whether the template has a place for thinking. */
  knowsThinking: boolean;
  endOfThought: string;
  /** The tokens up to where the model starts to think. */
  toThought(request: ModelRequest): number[];
  /** The tokens up to where the answer starts, after a finished thought if there is one. */
  toAnswer(request: ModelRequest, thought?: string): number[];
}

export function chatFrame(
  library: LlamaLibrary,
  model: LlamaModel,
  thinking: boolean,
  type = "auto",
): ChatFrame {
  const wrapper = library.resolveChatWrapper(model, {
    type,
    warningLogs: false,
    customWrapperSettings: {
      qwen: { thoughts: thinking ? "auto" : "discourage" },
      gemma4: { reasoning: thinking },
      jinjaTemplate: { reasoning: thinking },
    },
  });
  const suffix = wrapper.settings.segments?.thought?.suffix;
  const thought = (text: string, ended: boolean): unknown =>
    suffix
      ? { type: "segment", segmentType: "thought", text, ended }
      : `<think>\n${text}${ended ? "\n</think>" : ""}`;

  const render = ({ system, user }: ModelRequest, response: unknown[]): number[] => {
    const chatHistory = [
      ...(system ? [{ type: "system", text: system }] : []),
      { type: "user", text: user },
      { type: "model", response },
    ];
    const values = [...wrapper.generateContextState({ chatHistory }).contextText.values];
    const last = values.findLastIndex((value) => typeof value === "string" && value.endsWith(ANSWER_MARK));
    if (last >= 0) values.splice(last, values.length, (values[last] as string).slice(0, -ANSWER_MARK.length));
    // Wrappers open with the start token even for models that were trained without it.
    if ((values[0] as { value?: string } | undefined)?.value === "BOS") values.shift();
    const tokens = library.LlamaText(values).tokenize(model.tokenizer);
    const { bos, shouldPrependBosToken } = model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  };
  return {
    knowsThinking: suffix !== undefined,
    endOfThought: suffix?.toString().trim() || "</think>",
    toThought: (request) => render(request, [thought("", false)]),
    toAnswer: (request, text) =>
      render(request, text === undefined ? [ANSWER_MARK] : [thought(text, true), `\n\n${ANSWER_MARK}`]),
  };
}
