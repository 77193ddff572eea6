/** The parts of node-llama-cpp 3.21 that are used. It is installed on first use, so its own types are not at hand. */

export interface LlamaLibrary {
  getLlama(options: object): Promise<Llama>;
  resolveChatWrapper(model: LlamaModel, options: object): ChatWrapper;
  LlamaText(...values: unknown[]): LlamaText;
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: unknown }) => unknown;
}

interface Llama {
  gpu: string | false;
  loadModel(options: { modelPath: string }): Promise<LlamaModel>;
  createGrammarForJsonSchema(schema: object): Promise<unknown>;
  dispose(): Promise<void>;
}

export interface LlamaModel {
  trainContextSize: number;
  tokenizer: unknown;
  tokens: { bos: number | null; shouldPrependBosToken: boolean };
  detokenize(tokens: number[], specialTokens?: boolean, lastTokens?: number[]): string;
  tokenize(text: string, specialTokens?: boolean, options?: "trimLeadingSpace"): number[];
  createContext(options: object): Promise<{ contextSize: number; getSequence(): Sequence }>;
}

interface Sequence {
  nextTokenIndex: number;
  compareContextTokens(tokens: number[]): { firstDifferentIndex: number };
  eraseContextTokenRanges(ranges: { start: number; end: number }[]): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  evaluate(tokens: number[], options: object): AsyncGenerator<number>;
  controlledEvaluate(
    input: (number | [number, object])[],
  ): Promise<({ next: { probabilities?: Map<number, number> } } | undefined)[]>;
}

/** Text in which only the template's own parts can become control tokens. */
interface LlamaText {
  values: unknown[];
  tokenize(tokenizer: unknown): number[];
  toString(): string;
}

interface ChatWrapper {
  settings: { segments?: { thought?: { suffix?: string | LlamaText } } };
  generateContextState(options: { chatHistory: object[] }): { contextText: LlamaText };
}
