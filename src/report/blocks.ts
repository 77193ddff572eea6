/**
 * A report is a list of blocks. A command says what its result shows, once, and `terminal.ts`, `markdown.ts` and
 * `page/` each decide how that looks.
 */
import type { JSX } from "preact";
import type { Chart, Histograms } from "./plots.js";
import type { Table } from "./table.js";
import { isShownIn, type Medium, type Nothing, type Placed, type Text, type Tone } from "./text.js";

export type Block =
  | Heading
  | Sentence
  | List
  | Table
  | Code
  | Passage
  | Section
  | Fold
  | Group
  | Histograms
  | Chart
  | Search
  | Component;

/** Blocks, nested as is handy, and among them conditions that did not hold. */
export type Content = Block | Nothing | Content[];

interface Heading extends Placed {
  kind: "heading";
  text: Text;
  /** The name of the whole report, which the terminal leaves out. */
  isTitle?: boolean;
}

interface Sentence extends Placed {
  kind: "sentence";
  text: Text;
  /** A note is small print, and a notice must not be missed. */
  role?: "note" | "notice";
  tone?: Tone;
}

export interface List extends Placed {
  kind: "list";
  title?: string;
  items: Text[];
  /** Says where the other items are. With it, a medium may show only the first. */
  rest?: string;
  /** The first item is the main finding. */
  hasLead?: boolean;
}

export interface Code extends Placed {
  kind: "code";
  text: string;
  /** A language's name, or "diff". */
  language?: string;
  /** It is a model's whole reply, with prose around fenced code. */
  hasProse?: boolean;
  /** By line, from 1. */
  marks?: Map<number, Mark>;
}

export interface Mark {
  tone: Tone | "changed";
  note?: string;
}

/** Text of many lines that is not code, such as a task or a reply. */
interface Passage extends Placed {
  kind: "passage";
  text: string;
}

interface Section extends Placed {
  kind: "section";
  title: Text;
  blocks: Block[];
  /** The terminal shows no sections. It puts this before the title of each of the section's tables. */
  subject?: string;
  /** For links to it. */
  id?: string;
  /** Its title is the report's answer. */
  isAnswer?: boolean;
}

/** A line that opens. The terminal shows only the blocks, and only of a fold that starts open. */
interface Fold extends Placed {
  kind: "fold";
  title: Text;
  blocks: Block[];
  isOpen?: boolean;
}

/** Blocks that a page keeps together. */
interface Group extends Placed {
  kind: "group";
  layout: Layout;
  blocks: Block[];
}

/** `sides` are columns of one width, `beside` is a plot with its tables, and `terms` alternate a name and its value. A `sample` is its code, its scores and its task. */
type Layout = "stack" | "sides" | "beside" | "tiles" | "terms" | "failure" | "caution" | "moves" | "sample";

/** On a page, a field that filters the folds. */
interface Search extends Placed {
  kind: "search";
  hint: string;
}

/** The interactive part of a page. A report has at most one, outside its sections. */
interface Component extends Placed {
  kind: "component";
  element: JSX.Element;
  assets: Assets;
}

/** What a page adds to the usual style, and its script. */
export interface Assets {
  style: string;
  script: string;
  /** The script may talk to the page's own server. */
  callsServer: boolean;
}

type Options<Kind> = Omit<Kind, "kind" | "text" | "items" | "blocks">;

export function blocks(...content: Content[]): Block[] {
  return (content as unknown[]).flat(Number.POSITIVE_INFINITY).filter(Boolean) as Block[];
}

export function only(medium: Medium, ...content: Content[]): Block[] {
  return shownIn(medium, blocks(content)).map((block) => ({ ...block, only: medium }));
}

/** Puts `lead` where the eye is: before the rest on a page, and after it in the terminal. */
export function withLead(lead: Content, ...rest: Content[]): Block[] {
  return blocks(only("page", lead), rest, only("terminal", lead));
}

export function shownIn(medium: Medium, all: Block[]): Block[] {
  return all.filter((block) => isShownIn(medium, block) && !isEmpty(block));
}

function isEmpty(block: Block): boolean {
  if (block.kind === "table") return block.rows.length === 0;
  return block.kind === "list" && block.items.length === 0;
}

export function title(text: string): Block {
  return { kind: "heading", text, isTitle: true };
}

export function heading(...text: Text[]): Block {
  return { kind: "heading", text };
}

export function sentence(...text: Text[]): Block {
  return { kind: "sentence", text };
}

export function note(text: Text): Block {
  return { kind: "sentence", text, role: "note" };
}

export function notice(text: Text, tone: Tone = "warn"): Block {
  return { kind: "sentence", text, role: "notice", tone };
}

export function list(items: Text[], options?: Options<List>): Block {
  return { kind: "list", items: items.filter(Boolean), ...options };
}

/** The items that a medium with room for `most` shows. */
export function itemsWithin(most: number, { items, rest }: List): Text[] {
  return rest === undefined || items.length <= most ? items : [...items.slice(0, most), rest];
}

export function code(text: string, options?: Options<Code>): Block {
  return { kind: "code", text, ...options };
}

export function passage(text: string): Block {
  return { kind: "passage", text };
}

/** Each text that is given, under its name. */
export function passages(texts: Record<string, string | undefined>): Block[] {
  return blocks(
    Object.entries(texts).map(([name, text]) => text !== undefined && [heading(name), passage(text)]),
  );
}

export function section(title: Text, content: Content[], options?: Omit<Options<Section>, "title">): Block {
  return { kind: "section", title, blocks: blocks(content), ...options };
}

export function fold(title: Text, content: Content[], options?: Omit<Options<Fold>, "title">): Block {
  return { kind: "fold", title, blocks: blocks(content), ...options };
}

export function group(layout: Layout, ...content: Content[]): Block {
  return { kind: "group", layout, blocks: blocks(content) };
}

/** Each of `columns` is one side. */
export function sides(...columns: Content[]): Block {
  return group(
    "sides",
    columns.map((each) => each && group("stack", each)),
  );
}

/** Each name beside its value. */
export function terms(entries: ([name: string, value: Block] | Nothing)[]): Block {
  return group(
    "terms",
    entries.map((entry) => entry && [note(entry[0]), entry[1]]),
  );
}

export function search(hint: string): Block {
  return { kind: "search", hint };
}

export function component(element: JSX.Element, assets: Assets): Block {
  return { kind: "component", element, assets };
}
