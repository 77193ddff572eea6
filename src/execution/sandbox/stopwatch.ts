import { LOADING_SECONDS } from "./limits.js";

/** A warden's report on a running job. */
export interface Usage {
  /** Without the loads that have ended. */
  cpuSeconds: number;
  isAwake: boolean;
  /** It is in the middle of loading a library. */
  isLoading: boolean;
  tickSeconds: number;
}

interface Waited {
  asleep: number;
  wall: number;
}

/**
 * Decides when a step has taken too long, from the warden's reports alone. Waiting for a core is neither CPU time nor
 * sleep, so a busy machine moves only the wall clock, whose limit is far off.
 */
export class Stopwatch {
  private cpuAtStart: number | undefined = 0;
  private step: Waited = { asleep: 0, wall: 0 };
  private cpuBeforeLoading = 0;
  private readonly loading: Waited = { asleep: 0, wall: 0 };

  constructor(private seconds: number) {}

  /** The step's CPU time counts from the next report, so that it is never charged for the step before. */
  restart(seconds: number): void {
    this.seconds = seconds;
    this.cpuAtStart = undefined;
    this.step = { asleep: 0, wall: 0 };
  }

  isOver({ cpuSeconds, isAwake, isLoading, tickSeconds }: Usage): boolean {
    const waited = isLoading ? this.loading : this.step;
    waited.wall += tickSeconds;
    if (!isAwake) waited.asleep += tickSeconds;
    if (isLoading) return isPast(LOADING_SECONDS, cpuSeconds - this.cpuBeforeLoading, waited);
    this.cpuBeforeLoading = cpuSeconds;
    this.cpuAtStart ??= cpuSeconds;
    return isPast(this.seconds, cpuSeconds - this.cpuAtStart, waited);
  }
}

function isPast(limit: number, cpuSeconds: number, { asleep, wall }: Waited): boolean {
  return cpuSeconds > limit || asleep > 2 * limit + 1 || wall > 30 * limit + 60;
}
