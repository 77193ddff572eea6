/** The metrics that a call's options are sure to give, so that `scores.verdict` needs no check for `undefined`. */

/** Has the key `Name` for sure, and may have any other. */
export type ByMetric<Value, Name extends string> = Record<string, Value> & Record<Name, Value>;

/** `Type`, unless it is a union, of which no member is sure. */
type Sure<Type, All = Type> = Type extends unknown ? ([All] extends [Type] ? Type : never) : never;

/** A file names its own metric, and a text with commas is not looked into. */
export type PlainName<Name> = Name extends `${string}${"." | "," | " "}${string}`
  ? never
  : string extends Name
    ? never
    : Name & string;

type NamesIn<Metrics> = Metrics extends readonly [infer First, ...infer Rest]
  ? PlainName<Sure<First extends { name: infer Name } ? Name : First>> | NamesIn<Rest>
  : never;

/** From the option `metrics`, and the names of all options that are `Given`. */
export type MetricNames<Metrics, Given> = "dryRun" extends Given
  ? never
  : "metrics" extends Given
    ? NamesIn<[Metrics] extends [readonly unknown[]] ? Sure<Metrics> : [Metrics]>
    : [Given & ("rules" | "judgeOnly" | "tournament")] extends [never]
      ? "verdict"
      : never;

/** These two let TypeScript infer the parameters of `MetricNames` from a call. */
export type Giving<Given extends string> = { [Name in Given]?: unknown };
export type Naming<Metrics, Given extends string> = { metrics?: Metrics } & Giving<Given>;
