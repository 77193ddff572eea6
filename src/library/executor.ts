import { AssizeError } from "../base/errors.js";
import { lazy } from "../base/lazy.js";
import { feedbackFor } from "../commands/shared/feedback.js";
import { loadLanguages } from "../commands/shared/own-languages.js";
import { openExecutor } from "../execution/executor.js";
import type { Language } from "../languages/language.js";
import { withLanguages } from "../languages/list.js";
import { NoReply } from "../models/brake.js";
import { checkOptions } from "../options/check.js";
import { type PlainExecutor, plainExecutor, withRunAll } from "../runs/plain-executor.js";
import { EXECUTOR_OPTIONS, type ExecutorOptions } from "./options.js";

/**
 * Runs code in the sandbox, outside any run. There is nothing to close: each program borrows the process's warm sandbox.
 * Where the program is not to blame, as without its toolchain, it throws an `AssizeError`.
 *
 * @example
 * const program = { language: "python", code: "def double(x): return 2 * x" };
 * const [seen] = await createExecutor().runAll(program, [{ kind: "call", name: "double", args: [4] }]);
 * seen.returned; // 8
 */
export function createExecutor(options: ExecutorOptions = {}): PlainExecutor {
  checkOptions("createExecutor", EXECUTOR_OPTIONS, options);
  const { signal = new AbortController().signal } = options;
  const context = { feedback: feedbackFor(options), abandoned: signal, inputs: [] };
  const loadedLanguages = lazy(() => loadLanguages(options.languages));
  return withRunAll(async function* (program, steps, limits) {
    signal.throwIfAborted();
    const languages = await loadedLanguages();
    const executor = openExecutor(options, context);
    try {
      for await (const seen of amongLanguages(
        languages,
        plainExecutor(executor).run(program, steps, limits),
      )) {
        signal.throwIfAborted();
        yield seen;
      }
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof NoReply ? new AssizeError(error.message) : error;
    } finally {
      await executor.close();
    }
  });
}

/** A generator runs in the context of whoever asks for its next item, so each asking is wrapped. */
function amongLanguages<Item>(languages: Language[], items: AsyncIterable<Item>): AsyncIterable<Item> {
  const iterator = items[Symbol.asyncIterator]();
  const next = (): Promise<IteratorResult<Item>> => withLanguages(languages, () => iterator.next());
  return { [Symbol.asyncIterator]: () => ({ next, return: iterator.return?.bind(iterator) }) };
}
