/** The one retry layer: back-off, rate limits, and knowing when a provider is down. */
import { AssizeError } from "../base/errors.js";
import { type Brake, NoReply } from "./brake.js";
import { CallError, type Model, type ModelRequest, type Reply } from "./model.js";
import { gapFor, pause, Throttle } from "./throttle.js";

/** Rate limits get more attempts than other failures: enough to outlast a one-minute window. */
const EXTRA_RATE_LIMIT_RETRIES = 4;
export const LONGEST_WAIT_MS = 300_000;
const FAILURES_BEFORE_CHECK = 4;
export const CHECK_REQUEST: ModelRequest = { user: "Reply with the word OK." };

export interface CallerOptions {
  name: string;
  concurrency: number;
  /** Calls that may start in a minute. */
  rpm?: number;
  retries: number;
  brake: Brake;
  warn(message: string): void;
}

export type CallResult = Reply | CallError;

/** The run's accounting around a model's calls. */
export interface Accounts {
  /** Runs one attempt, once there is money for it. */
  afford(request: ModelRequest, attempt: () => Promise<CallResult>): Promise<CallResult>;
  record(reply: Reply): void;
}

export class Caller {
  private readonly throttle: Throttle;
  private successes = 0;
  private failuresInARow = 0;
  /** When the rate limit began that no call has got past since. */
  private limitedSince: number | undefined;
  private checking: Promise<void> | undefined;

  constructor(
    private readonly model: Model,
    private readonly accounts: Accounts,
    private readonly options: CallerOptions,
  ) {
    const most = Math.min(options.concurrency, model.mostAtOnce ?? Number.POSITIVE_INFINITY);
    this.throttle = new Throttle(most, gapFor(options.rpm));
  }

  async call(request: ModelRequest, seed: number): Promise<Reply> {
    const { brake, retries } = this.options;
    let failures = 0;
    let limited = 0;
    let successesBefore = this.successes;
    for (;;) {
      const outcome = await this.accounts.afford(request, () =>
        this.throttle.run(() => this.tryOnce(request, seed, limited), brake.noNewCalls),
      );
      if (!(outcome instanceof CallError)) return outcome;
      if (outcome.kind === "rate_limit") {
        // While other calls get through, being limited is no reason to give up.
        limited = this.successes > successesBefore ? 1 : limited + 1;
        successesBefore = this.successes;
        // Many calls that take turns would need hours to use up their attempts.
        this.limitedSince ??= Date.now();
        const isHopeless = Date.now() - this.limitedSince > LONGEST_WAIT_MS;
        if (!isHopeless && limited <= retries + EXTRA_RATE_LIMIT_RETRIES) continue;
      } else if ((outcome.kind === "transient" || outcome.kind === "timeout") && failures < retries) {
        await pause(Math.max(outcome.retryAfterMs ?? 0, backOff(failures++)), brake.noNewCalls);
        continue;
      }
      await this.noteFailure(outcome);
      throw new NoReply("provider_error", outcome.message);
    }
  }

  private async tryOnce(request: ModelRequest, seed: number, timesLimited: number): Promise<CallResult> {
    const { brake, name, warn } = this.options;
    brake.check();
    try {
      const reply = await this.model.call(request, seed, brake.dropCalls);
      this.accounts.record(reply);
      this.successes++;
      this.failuresInARow = 0;
      this.limitedSince = undefined;
      this.throttle.speedUp();
      return reply;
    } catch (error) {
      if (error instanceof NoReply) throw error;
      if (!(error instanceof CallError)) brake.abandon(error);
      else if (error.kind === "setup") brake.abandon(new AssizeError(`${name}: ${error.message}`));
      else if (error.kind === "quota")
        brake.halt({ cause: "provider_error", message: `${name}: ${error.message}` });
      else if ((error.retryAfterMs ?? 0) > LONGEST_WAIT_MS) {
        const minutes = Math.round((error.retryAfterMs as number) / 60_000);
        brake.halt({
          cause: "provider_error",
          message: `${name} asks for a wait of ${minutes} minutes: ${error.message}`,
        });
      } else if (error.kind === "rate_limit") {
        warn(`${name} is limiting the rate of calls, so the run slows down.`);
        this.throttle.slowDown(
          error.retryAfterMs === undefined
            ? backOff(timesLimited)
            : error.retryAfterMs + 50 + Math.random() * 100,
        );
      }
      brake.check();
      return error as CallError;
    }
  }

  /** One trivial request tells a provider that is down, or set up wrongly, from samples that it cannot take. */
  private async noteFailure(failure: CallError): Promise<void> {
    const { brake, name } = this.options;
    const halt = (): void =>
      brake.halt({ cause: "provider_error", message: `${name} keeps failing: ${failure.message}` });
    if (failure.kind === "rate_limit") return halt();
    if (++this.failuresInARow < FAILURES_BEFORE_CHECK && failure.kind !== "suspect") return;
    this.checking ??= this.tryOnce(CHECK_REQUEST, 0, 0)
      .then((outcome) => {
        if (!(outcome instanceof CallError)) return;
        if (outcome.kind === "suspect" || (outcome.kind === "rejected" && this.successes === 0))
          brake.abandon(new AssizeError(`${name} rejects every request: ${outcome.message}`));
        else halt();
      })
      .finally(() => {
        this.checking = undefined;
      });
    await this.checking;
  }
}

function backOff(failures: number): number {
  return Math.min(30_000, 500 * 2 ** failures) * (0.5 + Math.random() / 2);
}
