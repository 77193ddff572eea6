/** A worker with a wrong key, or whose server is down, fails fast and so would take most jobs. It sits out while others go on. */
import type { Answer, Failure } from "../protocol.js";

const SIT_OUT_MS = 30_000;
/** Any later job would fail there too. */
const LASTING: Failure["kind"][] = ["setup", "quota", "usage"];
/** Any worker has these now and then. A timeout is not among them, since it may be billed. */
const PASSING: Failure["kind"][] = ["transient", "unexpected"];
const MOST_IN_A_ROW = 8;

/** Workers go by their ids. */
export class Sidelines {
  private readonly sitting = new Map<string, { reason: string; until: number }>();
  private readonly failuresInARow = new Map<string, number>();
  private willing: string[] = [];

  constructor(private readonly warn: (message: string) => void) {}

  /** `willing` have not refused the lane. If none of them is left, those who sit out get another try. */
  update(willing: string[]): void {
    this.willing = willing;
    if (willing.every((id) => this.sitting.has(id))) this.sitting.clear();
    for (const [id, { until }] of this.sitting) if (Date.now() > until) this.sitting.delete(id);
  }

  /** Takes note of an answer. It does not stand if it is a failure that another worker is likely not to have. */
  letsStand(answer: Answer): boolean {
    const { id, name } = answer.worker;
    if ("result" in answer) {
      this.failuresInARow.delete(id);
      return true;
    }
    const { kind, message } = answer.failure;
    if (PASSING.includes(kind)) this.failuresInARow.set(id, (this.failuresInARow.get(id) ?? 0) + 1);
    if (!this.isToBlame(id, kind)) return true;
    if (!this.sitting.has(id)) {
      this.sitting.set(id, { reason: message, until: Date.now() + SIT_OUT_MS });
      this.warn(`Other workers take over from ${name}, where jobs fail: ${message}`);
    }
    return false;
  }

  reasons(): Record<string, string> {
    return Object.fromEntries([...this.sitting].map(([id, { reason }]) => [id, reason]));
  }

  private isToBlame(id: string, kind: Failure["kind"]): boolean {
    const others = this.willing.filter((other) => other !== id && !this.sitting.has(other));
    if (LASTING.includes(kind)) return others.length > 0;
    const keepsFailing = PASSING.includes(kind) && (this.failuresInARow.get(id) ?? 0) >= MOST_IN_A_ROW;
    // If the others fail too, it is the provider.
    return keepsFailing && others.some((other) => !this.failuresInARow.has(other));
  }
}
