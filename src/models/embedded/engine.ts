import { AssizeError, messageOf } from "../../base/errors.js";
import type { JsonSchema } from "../model.js";
import { buildForThisMachine, threadCount } from "./hardware.js";
import type { LlamaLibrary, LlamaModel } from "./llama-types.js";

/** How many tokens are read between two looks at whether the run was interrupted. */
const READ_STEP = 512;
const MOST_CHARACTERS = 1500;
const MOST_ITEMS = 12;

export interface EngineOptions {
  contextSize: number;
  /** Off only to measure what it saves. */
  reusePrefix: boolean;
}

export interface Writing {
  limit: number;
  temperature: number;
  seed: number;
  schema?: JsonSchema;
  stopAt?: string;
}

/** One loaded model with one context. What the context already holds of a prompt is not read again. */
export interface Engine {
  model: LlamaModel;
  contextSize: number;
  /** The probability of each token that could follow, likeliest first. */
  nextToken(tokens: number[], signal: AbortSignal): Promise<Map<number, number>>;
  write(
    tokens: number[],
    writing: Writing,
    signal: AbortSignal,
  ): Promise<{ tokens: number[]; ended: boolean }>;
  close(): Promise<void>;
}

export async function loadEngine(
  library: LlamaLibrary,
  path: string,
  options: EngineOptions,
): Promise<Engine> {
  const threads = threadCount();
  const errors: string[] = [];
  const fail = (error: unknown): never => {
    throw new AssizeError(
      `Cannot load ${path}: ${[messageOf(error), ...errors.slice(0, 2)].join(". ")}. Check that the file is whole, or try a smaller model or --context-size.`,
    );
  };
  const llama = await library
    .getLlama({
      build: "never",
      gpu: buildForThisMachine().gpu ? "auto" : false,
      maxThreads: threads,
      // Its log would go to standard output, which belongs to --json.
      logLevel: "error",
      logger: (_level: string, message: string) => errors.length < 2 && errors.push(message.trim()),
      progressLogs: false,
    })
    .catch(fail);
  const close = (): Promise<void> => llama.dispose();
  const closeAndFail = async (error: unknown): Promise<never> => close().then(() => fail(error));
  const model = await llama.loadModel({ modelPath: path }).catch(closeAndFail);
  const contextSize = Math.min(options.contextSize, model.trainContextSize);
  const context = await model
    .createContext({ contextSize, threads, failedCreationRemedy: false })
    .catch(closeAndFail);
  const sequence = context.getSequence();
  const grammars = new Map<string, Promise<unknown>>();

  /** Brings the context to all but the last of `tokens`, and gives the last. */
  async function readUpToLast(tokens: number[], signal: AbortSignal): Promise<number> {
    const known = tokens.slice(0, -1);
    const kept = options.reusePrefix ? sequence.compareContextTokens(known).firstDifferentIndex : 0;
    if (kept < sequence.nextTokenIndex)
      await sequence.eraseContextTokenRanges([{ start: kept, end: sequence.nextTokenIndex }]);
    for (let from = sequence.nextTokenIndex; from < known.length; from += READ_STEP) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(known.slice(from, from + READ_STEP));
    }
    return tokens.at(-1) as number;
  }

  async function grammarState(schema: JsonSchema): Promise<unknown> {
    const key = JSON.stringify(schema);
    if (!grammars.has(key)) grammars.set(key, llama.createGrammarForJsonSchema(bounded(schema)));
    return new library.LlamaGrammarEvaluationState({ model, grammar: await grammars.get(key) });
  }

  return {
    model,
    contextSize: Math.min(contextSize, context.contextSize),
    async nextToken(tokens, signal) {
      // No temperature here: with one, the library trims and rescales the probabilities.
      const [output] = await sequence.controlledEvaluate([
        [await readUpToLast(tokens, signal), { generateNext: { probabilities: true } }],
      ]);
      return output?.next.probabilities ?? new Map();
    },
    async write(tokens, { limit, temperature, seed, schema, stopAt }, signal) {
      const grammarEvaluationState = schema && (await grammarState(schema));
      const written: number[] = [];
      for await (const token of sequence.evaluate([await readUpToLast(tokens, signal)], {
        temperature,
        seed,
        grammarEvaluationState,
      })) {
        signal.throwIfAborted();
        written.push(token);
        const tail = model.detokenize(written.slice(-12), true);
        // The grammar asks for blank lines after the object, which are not worth the wait.
        if (
          (stopAt && tail.includes(stopAt)) ||
          (schema && /\}\s*$/.test(tail) && isJson(model.detokenize(written)))
        )
          break;
        if (written.length >= limit) return { tokens: written, ended: false };
      }
      return { tokens: written, ended: true };
    },
    close,
  };
}

/** A small model can go round in circles inside a string or a list; bounds make it reach the score. */
function bounded(schema: JsonSchema): object {
  if (schema.enum) return { enum: schema.enum };
  if (schema.type === "string") return { type: "string", maxLength: MOST_CHARACTERS };
  if (schema.items) return { type: "array", items: bounded(schema.items), maxItems: MOST_ITEMS };
  if (!schema.properties) return schema;
  return {
    type: "object",
    properties: Object.fromEntries(
      Object.entries(schema.properties).map(([key, value]) => [key, bounded(value)]),
    ),
  };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
