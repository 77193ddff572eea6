import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { type Loan, Shelf } from "../../base/shelf.js";
import { turns } from "../../base/turns.js";
import { JUDGE_CHOICES, type JudgeSpec } from "../judge-spec.js";
import { type Model, type Settings, thinks } from "../model.js";
import { embeddedIsBlind } from "../vision.js";
import { answer } from "./answer.js";
import { type ChatFrame, chatFrame } from "./chat-frame.js";
import { type Engine, loadEngine } from "./engine.js";
import type { Weights } from "./model-folder.js";
import { loadRuntime } from "./runtime.js";
import { describeTime, measureSpeed } from "./speed.js";
import { ensureWeights, readyWeights } from "./weights.js";

const CONTEXT_SIZE = 8192;
const CONTEXT_SIZE_WHEN_THINKING = 20_480;

/** The runs of a process take turns at it. */
interface SharedEngine extends Engine {
  inTurn: ReturnType<typeof turns>;
}

const engines = new Shelf<SharedEngine>();

export interface EmbeddedOptions {
  settings: Settings;
  /** A dry run downloads nothing. */
  dryRun: boolean;
  feedback: Feedback;
  signal: AbortSignal;
}

/** Fetches the weights now, and loads them at the first call, so that a run answered from the cache never does. */
export async function openEmbeddedModel(
  { id, name, role = "judge" }: JudgeSpec,
  { settings, dryRun, feedback, signal }: EmbeddedOptions,
): Promise<Model> {
  const withChoices = (error: unknown): never => {
    if (!(error instanceof AssizeError)) throw error;
    throw new AssizeError(
      `The ${role} ${name} is not available. ${error.message}\nNo other ${role} was used. With --${role}, choose ${JUDGE_CHOICES}.`,
      { cause: error },
    );
  };
  if (id === "tiny" && role === "judge") {
    feedback.warn(
      "local:tiny is near chance at telling right code from wrong; use it only to try things out. " +
        "For scores that mean something, pass --judge local, --judge local:large or a hosted model.",
    );
  }
  const weights = await (async () =>
    dryRun ? readyWeights(id) : ensureWeights(id, feedback, signal))().catch(withChoices);

  async function load(): Promise<Loan<SharedEngine> & { frame: ChatFrame }> {
    const library = await loadRuntime(feedback, signal);
    const { path, fingerprint } = weights as Weights;
    const options = {
      contextSize: settings.contextSize ?? (thinks(settings) ? CONTEXT_SIZE_WHEN_THINKING : CONTEXT_SIZE),
      reusePrefix: process.env.ASSIZE_PREFIX_REUSE !== "off",
    };
    const loan = await engines.borrow(JSON.stringify([path, fingerprint, options]), async () => ({
      ...(await loadEngine(library, path, options)),
      inTurn: turns(1),
    }));
    try {
      const frame = chatFrame(library, loan.value.model, thinks(settings));
      if (thinks(settings) && !frame.knowsThinking)
        feedback.warn(`${name} was not trained to think first, so --reasoning is unlikely to help it.`);
      return { ...loan, frame };
    } catch (error) {
      await loan.giveBack(true);
      throw error;
    }
  }

  let loading: ReturnType<typeof load> | undefined;
  const loadOnce = (): ReturnType<typeof load> =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      return withChoices(error);
    }));
  return {
    identity: { provider: "local", weights: weights?.fingerprint ?? id },
    mostAtOnce: 1,
    costOf: () => 0,
    async call(request, seed, callSignal) {
      if (request.images?.length) throw embeddedIsBlind(name);
      const temperature = request.sampling?.temperature ?? settings.temperature;
      const { value: engine, frame } = await loadOnce();
      return engine.inTurn(() =>
        answer(request, { engine, frame, settings: { ...settings, temperature }, seed, signal: callSignal }),
      );
    },
    async forecast(request, workload, trialSignal) {
      const { value: engine } = await loadOnce();
      if (engine.usesGpu) return undefined;
      const replyTokens = request.firstPropertySuffices && !thinks(settings) ? 1 : workload.replyTokens;
      return describeTime(name, await engine.inTurn(() => measureSpeed(engine, trialSignal)), request, {
        ...workload,
        replyTokens,
      });
    },
    async close() {
      await (await loading?.catch(() => undefined))?.giveBack(signal.aborted);
    },
  };
}
