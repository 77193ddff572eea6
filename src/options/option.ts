/**
 * An option is declared once. Its flag, its help, its check, its type in the library and its key in a configuration
 * file all come from that. The help loads these declarations, so they import no work, and zod only as a type.
 */
import type { ZodType, z } from "zod";

export type Zod = typeof z;

export interface Option {
  /** Such as "-o, --out <dir>". Without it, the option is only the library's, and perhaps the configuration's. */
  flag?: string;
  /** Other flags that do the same, and that the help does not show. */
  aliases?: string[];
  /** A flag without it is hidden. */
  help?: string;
  /** A sentence for the library's type, on what differs from the flag. */
  inLibrary?: string;
  /** Its heading in the help. */
  group?: string;
  kind: Kind<unknown>;
  /** The help shows it, and the work reads it from here. One that depends on other options is told in `help`. */
  default?: unknown;
  isRequired?: true;
  /** The library does not take it. */
  isFlagOnly?: true;
  /** Without it, no configuration file can hold the option. A file that was only found can set a harmless one at once. */
  config?: "harmless" | Setting;
}

/** By their names in the library. */
export type Options = Record<string, Option>;

/** What values an option has. */
export interface Kind<Value> {
  /** From the text after the flag, and the value so far. Whether the value is in range is for `schema` to say. */
  parse?(text: string, earlier: never): unknown;
  schema(zod: Zod): ZodType;
  /** Each item of the value counts by itself. */
  isList?: boolean;
  /** For a value that holds options of its own. */
  fields?: Options;
  /** Never set: it only carries the type. */
  value?: Value;
}

/** An option in a configuration file. Of a list, each item is located and checked by itself. */
export interface Setting {
  /** Where the file has other forms than the library. */
  kind?: Kind<unknown>;
  /**
   * The value is a path, relative to the file. Outside the folder, a "prompt" and an "output" need trust, and so does
   * an "input" if the file also names a provider to send it to. "data" of one fixed form may lie anywhere.
   */
  path?: "data" | "input" | "prompt" | "output";
  /** For an output that is one file: what it must look like, if it is to be written without trust. */
  format?: { extension: string; head: RegExp };
  /** For a value that may hold paths among other things. */
  locate?(value: string, paths: BesideFile): string | string[];
  /** What the value can do, for which it needs trust; `undefined` for a harmless one. */
  risk?(value: string): string | undefined;
}

/** Both take a path that is relative to a configuration file, and give it as seen from the working directory. */
export interface BesideFile {
  near(path: string): string;
  /** What names no file there stays as it is. */
  nearIfThere(path: string): string;
}

type ValueOf<Declared extends Option> = Exclude<Declared["kind"]["value"], undefined>;
type NamesWith<Declared, Trait> = {
  [Name in keyof Declared]: Declared[Name] extends Trait ? Name : never;
}[keyof Declared];
type AllGiven<Declared extends Options> = { [Name in keyof Declared]: ValueOf<Declared[Name]> };

/** What the command line gives. */
export type Flags<Declared extends Options> = Partial<AllGiven<Declared>>;

/** What the library takes. The build spells it out in the published types, with the help as comments. */
export type Values<Declared extends Options> = Omit<
  Flags<Declared>,
  NamesWith<Declared, { isFlagOnly: true }>
> &
  Pick<AllGiven<Declared>, NamesWith<Declared, { isRequired: true }>>;

type Defaults<Declared extends Options> = Pick<AllGiven<Declared>, NamesWith<Declared, { default: unknown }>>;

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

export function group<Declared extends Options>(heading: string, options: Declared): Declared {
  return withTraits(options, { group: heading });
}

export function flagsOnly<Declared extends Options>(
  options: Declared,
): { [Name in keyof Declared]: Omit<Declared[Name], "isRequired"> & { isFlagOnly: true } } {
  return withTraits(options, { isFlagOnly: true, isRequired: undefined }) as never;
}

function withTraits<Declared extends Options>(options: Declared, traits: Partial<Option>): Declared {
  const entries = Object.entries(options).map(([name, option]) => [name, { ...option, ...traits }]);
  return Object.fromEntries(entries);
}

export function except<Declared extends Options, Name extends keyof Declared>(
  options: Declared,
  ...names: Name[]
): Omit<Declared, Name> {
  return Object.fromEntries(
    Object.entries(options).filter(([name]) => !names.includes(name as Name)),
  ) as never;
}

export function libraryOptions(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([, { isFlagOnly }]) => !isFlagOnly));
}

export function withDefaults<Declared extends Options, Given extends object>(
  options: Declared,
  given: Given,
): Given & Defaults<Declared> {
  const missing = Object.entries(options).flatMap(([name, option]) =>
    option.default !== undefined && given[name as keyof Given] === undefined ? [[name, option.default]] : [],
  );
  return { ...given, ...Object.fromEntries(missing) };
}

/** "--out", of "-o, --out <dir>". */
export function longFlag({ flag }: Option): string | undefined {
  return flag?.split(" ").find((word) => word.startsWith("--"));
}

export function helpWithDefault({ help, default: value }: Option): string | undefined {
  return help === undefined || value === undefined ? help : `${help} (default: ${value})`;
}

/** For where the option stands under its name: `cache: false` does what `--no-cache` does. */
export function describeValue(option: Option): string | undefined {
  const help = helpWithDefault(option);
  return option.flag?.startsWith("--no-") ? `With false: ${help}` : help;
}
