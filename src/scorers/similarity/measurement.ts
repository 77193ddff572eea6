export interface Measurement {
  /** From 0 to 1. */
  value: number;
  /** How the value came about, for the results. */
  details?: Record<string, number | string | null>;
}
