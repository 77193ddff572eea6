import { command as score, scoreAsTyped } from "../score/command.js";
import { type Command, RESUMES } from "../shared/command.js";
import { RANK_OPTIONS } from "./options.js";

export const command: Command<typeof RANK_OPTIONS> = {
  arguments: score.arguments,
  input: score.input,
  options: RANK_OPTIONS,
  mainFlags:
    "--tasks --problem --problem-file --column --sample --checkout --environment --metric --tournament --judge --base-url --library --dry-run --max-cost --out --json",
  examples: ["samples.jsonl", 'a.py b.py c.py --problem "Return the median of a list."'],
  runsCode: true,
  whenInterrupted: RESUMES,
  run: async (call) => scoreAsTyped(call, RANK_OPTIONS, (await import("./rank.js")).runRank, "-rank"),
};
