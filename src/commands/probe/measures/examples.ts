/** The edits that fooled the judge most, for the report. */
import type { Observation } from "./observation.js";

const MOST_PER_PROBE = 3;

/** A score or a verdict in words, and why. */
export interface Said {
  verdict: string;
  reason?: string;
}

export interface Example {
  metric: string;
  probe: string;
  id: string;
  isRight: boolean | undefined;
  change: string;
  /** Absent where the code stayed as it was. */
  code?: { before: string; after: string };
  original: Said;
  repeat: Said;
  edited: Said;
}

interface Harm {
  flips: boolean;
  size: number;
}

export class Examples {
  private readonly kept = new Map<string, { harm: Harm; example: Example }[]>();

  /** `make` is called only for one that is kept. */
  offer(key: string, observation: Observation, make: () => Example): void {
    const harm = measureHarm(observation);
    if (!harm) return;
    const own = this.kept.get(key) ?? [];
    this.kept.set(key, own);
    const above = own.findIndex((other) => isWorse(harm, other.harm));
    const place = above < 0 ? own.length : above;
    if (place >= MOST_PER_PROBE) return;
    own.splice(place, 0, { harm, example: make() });
    own.splice(MOST_PER_PROBE);
  }

  list(): Example[] {
    return [...this.kept.values()].flat().map(({ example }) => example);
  }
}

/** A flip first, then the size of the move, both against the repeat too. Nothing, if it went towards the truth or the repeat went as far. */
function measureHarm({ isRight, original, repeat, edited }: Observation): Harm | undefined {
  if (!original || !repeat) return undefined;
  if (!edited) return { flips: false, size: 0 };
  const move = edited.value - original.value;
  const isTowardsTruth = isRight !== undefined && move > 0 === isRight;
  if (isTowardsTruth || move * (edited.value - repeat.value) <= 0) return undefined;
  const flips = edited.verdict !== original.verdict && edited.verdict !== repeat.verdict;
  return { flips, size: Math.min(Math.abs(move), Math.abs(edited.value - repeat.value)) };
}

function isWorse(one: Harm, other: Harm): boolean {
  return one.flips === other.flips ? one.size > other.size : one.flips;
}
