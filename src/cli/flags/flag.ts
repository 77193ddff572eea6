/** Flags as data. None has a default here, so that the configuration file can fill in what is not given. */

export interface Flag {
  /** As commander takes it, such as "-o, --out <dir>". */
  spelling: string;
  /** A flag without it is hidden. */
  help?: string;
  parse?(text: string, earlier: never): unknown;
  /** Its heading in the help. */
  group?: string;
  /** Other spellings, which work but are not shown. */
  aliases?: string[];
  /** Earlier versions took it although it did nothing, so it gets a warning and no error. */
  isIgnored?: boolean;
}

/** Each under the name of the library's option that it sets. */
export type Flags = Record<string, Flag>;

/** The headings that commands share, in the order of the help. A command's own come before them. */
export const GROUPS = {
  input: "Input:",
  metrics: "Metrics:",
  models: "Models:",
  generating: "Generating samples:",
  running: "Running code:",
  work: "Work and cost:",
  gates: "Gates:",
  output: "Output:",
  evalplus: "As in EvalPlus:",
};

export function flag(spelling: string, help?: string, parse?: Flag["parse"]): Flag {
  return { spelling, help, parse };
}

export function group<Name extends string>(heading: string, flags: Record<Name, Flag>): Record<Name, Flag> {
  const entries = Object.entries<Flag>(flags).map(([name, each]) => [name, { ...each, group: heading }]);
  return Object.fromEntries(entries);
}

export function ignored(shared: Flag): Flag {
  return { ...shared, help: undefined, isIgnored: true };
}

/** "--out", of "-o, --out <dir>". */
export function longName({ spelling }: Flag): string {
  return spelling.split(" ").find((word) => word.startsWith("--")) as string;
}
