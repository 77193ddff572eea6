/** What a command tells the table, so that the lines of its `results.jsonl` can be rows. */
import type { Scale } from "../../../../runs/scorer.js";
import type { Row } from "./entries.js";
import type { Transcript } from "./transcript.js";

export interface Identified {
  id: string;
  task_id: string;
  model?: string;
}

export interface Shape {
  /** What a row is. */
  noun: "sample" | "pair";
  /** One for each of a row's cells. */
  heads: { name: string; scale?: Scale }[];
  /** The cells hold words, which no range of scores can filter. */
  hasNoScores?: boolean;
  /** Outcomes that a reader looks for, the most telling first. Each gets a link, and a share of a static report. */
  telling?: string[];
}

/** All that a run folder has about one row. */
export interface Whole<Stored, Given> {
  result: Stored;
  /** Absent if the folder does not have it. */
  given?: Given;
  transcript?: Transcript;
}

/** `Given` is a line of the file that keeps what the judge was given. */
export interface Listing<Stored extends Identified, Given extends Identified> extends Shape {
  givenFile: string;
  /** How many calls a row may show, if more than usual. */
  mostCalls?: number;
  /** Whether a line has what the rest relies on, since the file may have been edited. */
  isValid(result: Stored): boolean;
  /** It runs for every row of a run, so it must be quick. */
  toRow(result: Stored, line: number): Row;
  /** All that a search looks through, in lower case. Apart from outcomes, only what the two lines hold. */
  textOf(result: Stored, line: number, given?: Given): string;
  /** With `isBrief` it is for `report.html`, which has little room. */
  renderDetail(whole: Whole<Stored, Given>, isBrief: boolean): string;
}

/** The most characters of one text that an open row shows. */
export function longestText(isBrief: boolean): number {
  return isBrief ? 20_000 : 200_000;
}
