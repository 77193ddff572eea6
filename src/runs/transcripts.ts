/** What the judges were asked about each sample, and what they answered. */

import { groupBy } from "../base/group-by.js";
import { escapeRegExp, shortenInside, withUnixLineEnds } from "../base/text.js";
import { NoReply } from "../models/brake.js";
import type { Judge } from "../models/judge.js";
import type { ModelRequest, Reply } from "../models/model.js";
import type { Side } from "../records/pair.js";
import type { Sample } from "../records/sample.js";
import { CALLS_FILE, type Files } from "./run-folder.js";
import type { Judging } from "./scorer.js";
import type { Spool } from "./spool.js";
import { RUN_FORMAT_VERSION } from "./summary.js";

const LONGEST_TEXT = 200_000;
const MOST_CALLS_PER_SAMPLE = 100;
const MOST_CALLS_ABOUT_RUN = 1000;
const LONGEST_BY_CHANCE = 20;
/** In the spool, calls about the whole run come after every sample's. */
const AFTER_ALL = Number.MAX_SAFE_INTEGER;

export interface Call {
  metric: string;
  judge: string;
  /** Of `probe`: "original", "repeat", or the edit. */
  arm?: string;
  /** Of a pair: the answer that was shown first. */
  first?: Side;
  /** Of `compare -m`: for each of its lines, which of that pair's answers it is about. */
  sides?: (Side | "both")[];
  /** From 0, among identical requests. */
  repeat?: number;
  system?: string;
  user: string;
  /** How many went with the prompt. */
  images?: number;
  reply?: string;
  reasoning?: string;
  finish?: Reply["finish"];
  /** Why no reply came. */
  error?: string;
  /** The middle of a text was cut out. */
  shortened?: true;
  /** How many later calls of the same scorer were not kept. */
  left_out?: number;
}

/** A line of the run folder's file of calls. */
export interface StoredCall extends Call {
  format_version: number;
  /** Absent if it is about the whole run. */
  task_id?: string;
  /** The lines of `results.jsonl` that it is about, from 1. Without them, it is about the whole task. */
  lines?: number[];
}

type Items = { seq: number; sample: Pick<Sample, "task_id"> & Partial<Sample> }[];
type About = Pick<Call, "arm" | "first">;

/** Only a run folder has a place for them. */
export function keepsCalls({ out, dryRun }: { out?: string; dryRun?: boolean }): boolean {
  return out !== undefined && !dryRun;
}

/** Stands between the judges and one call of a scorer. Without `items`, that call is about the whole run. */
export class Recorder {
  private readonly calls: Call[] = [];
  private leftOut = 0;

  constructor(
    private readonly metric: string,
    private readonly items: Items = [],
  ) {}

  listenIn(context: Judging, about?: About): Judging {
    return { ...context, judges: context.judges.map((judge) => this.listenTo(judge, about)) };
  }

  listenTo(judge: Judge, about?: About): Judge {
    const ask: Judge["ask"] = async (request, options) => {
      const call = this.begin(judge.name, request, options?.repeat, about);
      try {
        const reply = await judge.ask(request, options);
        if (call)
          Object.assign(call, { reply: reply.text, reasoning: reply.reasoning, finish: reply.finish });
        return reply;
      } catch (error) {
        // With any other cause, nothing was sent.
        if (call && error instanceof NoReply && error.why === "provider_error") call.error = error.message;
        throw error;
      }
    };
    return { name: judge.name, ask };
  }

  /** `slot` sets these calls apart from others about the same samples. `only` leaves out those about none of these. */
  save(spool: Spool, slot: number, only?: number[]): void {
    const made = this.calls.filter(({ reply, error }) => reply !== undefined || error !== undefined);
    const [first] = this.items;
    if (made.length === 0) return;
    if (this.leftOut > 0) (made.at(-1) as Call).left_out = this.leftOut;
    const quotedIn = first && this.items.length === 1 ? () => [first.seq] : quotationFinder(this.items);
    for (const [order, call] of made.entries()) {
      const seqs = quotedIn(call.user).filter((seq) => only?.includes(seq) ?? true);
      if (only && seqs.length === 0) continue;
      spool.putCall([only?.[0] ?? first?.seq ?? AFTER_ALL, slot, order], {
        taskId: first?.sample.task_id,
        seqs,
        call: bounded(call),
      });
    }
  }

  private begin(
    judge: string,
    { system, user, images }: ModelRequest,
    repeat = 0,
    about?: About,
  ): Call | undefined {
    if (this.calls.length >= (MOST_CALLS_PER_SAMPLE * this.items.length || MOST_CALLS_ABOUT_RUN)) {
      this.leftOut++;
      return undefined;
    }
    const call = {
      metric: this.metric,
      judge,
      ...about,
      repeat: repeat || undefined,
      system: system && String(system),
      user: String(user),
      images: images?.length || undefined,
    };
    this.calls.push(call);
    return call;
  }
}

/** A scorer that sees a whole task does not say which samples a call is about, but its prompt quotes them. */
function quotationFinder(items: Items): (prompt: string) => number[] {
  const { problem, prompt: starter } = items[0]?.sample ?? {};
  // The task's own texts may hold a sample's code, so each accounts for one quotation.
  const ofTask = [...new Set([problem, starter].map(bare))].map((text) => ({ text, seqs: [] }));
  const ofSamples = [...groupBy(items, ({ sample }) => bare(sample.code))].map(([text, same]) => ({
    text,
    seqs: same.map(({ seq }) => seq),
  }));
  // Or else a sample that is part of another would seem to be quoted too.
  const longestFirst = [...ofTask, ...ofSamples]
    .filter(({ text }) => text !== "")
    .sort((a, b) => b.text.length - a.text.length)
    .map(({ text, seqs }) => ({ quotation: quotationPattern(text), seqs }));
  return (prompt) => {
    let rest = withUnixLineEnds(prompt);
    return longestFirst.flatMap(({ quotation, seqs }) => {
      const { length } = rest;
      rest = seqs.length === 0 ? rest.replace(quotation, "") : rest.split(quotation).join("");
      return rest.length < length ? seqs : [];
    });
  };
}

function bare(text = ""): string {
  return withUnixLineEnds(text).trim();
}

/** Code as short as `pass` turns up in any prose, so it counts only on lines of its own. */
function quotationPattern(text: string): string | RegExp {
  return text.length > LONGEST_BY_CHANCE ? text : new RegExp(`^[ \\t]*${escapeRegExp(text)}[ \\t]*$`, "m");
}

function bounded(call: Call): Call {
  for (const part of ["system", "user", "reply", "reasoning"] as const) {
    const text = call[part];
    if (text === undefined || text.length <= LONGEST_TEXT) continue;
    call[part] = shortenInside(text, LONGEST_TEXT);
    call.shortened = true;
  }
  return call;
}

/** The run's file of calls, if it made any. A line of results stands for `perLine` of the spool's samples. */
export function callsFile(spool: Spool, perLine = 1): Files {
  return spool.hasCalls() ? { [CALLS_FILE]: () => callLines(spool, perLine) } : {};
}

function* callLines(spool: Spool, perLine: number): Generator<string> {
  const numberOf = spool.numberLines();
  const lineOf = (seq: number): number => Math.ceil(numberOf(seq) / perLine);
  for (const { taskId, seqs, call } of spool.calls<Call>()) {
    const lines = seqs.length > 0 ? seqs.map(lineOf) : undefined;
    const stored: StoredCall = { format_version: RUN_FORMAT_VERSION, task_id: taskId, lines, ...call };
    yield `${JSON.stringify(stored)}\n`;
  }
}
