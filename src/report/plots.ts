/** Plots, as data. Only a page draws them, so whatever they show that matters is also in a table or a sentence. */
import type { Scale } from "../runs/scorer.js";
import type { Statistic } from "../stats/bootstrap.js";
import type { Placed, Text } from "./text.js";

/** For a cell of a table: a dot on its interval. */
export interface IntervalPlot extends Statistic {
  axis: Scale;
  /** The value is a change, so a line marks 0. */
  isChange?: boolean;
  /** The range that chance alone gives. */
  noise?: Statistic;
  isBad?: boolean;
}

interface Plot extends Placed {
  title: string;
  note?: Text;
}

/** Several groups' values, one above the other on one axis. */
export interface Histograms extends Plot {
  kind: "histograms";
  ticks: number[];
  /** `counts` are of the samples nearest to each tick. */
  groups: { name: string; counts: number[] }[];
}

export interface Point {
  /** Both from 0 to 1. */
  x: number;
  y: number;
  /** The point in words, for the pointer and for screen readers. */
  label: string;
  /** From 0 to 1. It sets the area of a dot. */
  size?: number;
}

/** Shares, from 0% to 100%, against something else. */
export interface Chart extends Plot {
  kind: "chart";
  axis?: string;
  ticks: { x: number; label: string }[];
  /** At most `MOST_CURVES`. */
  curves?: { name: string; points: Point[] }[];
  /** They are drawn over the diagonal, on which they ought to lie. */
  dots?: Point[];
}

export const MOST_CURVES = 6;
