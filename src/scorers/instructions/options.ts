import { onOff } from "../../options/kinds.js";
import { GROUPS, group, type Kind, type Values } from "../../options/option.js";

/** A rule in plain English or as `key: value`; the same with prerequisites; or keys of the short form with their values. */
export type RuleEntry =
  string | { text: string; depends_on?: number[]; type?: string } | Record<string, unknown>;

const fileOrRules: Kind<string | RuleEntry[] | Record<string, unknown>> = {
  schema(z) {
    const keyed = z.record(z.string(), z.unknown());
    return z.union(
      [z.string().min(1), z.array(z.union([z.string(), keyed])), keyed],
      "must be the path of a file, or a list of rules",
    );
  },
};

export const INSTRUCTIONS = group(GROUPS.metrics, {
  rules: {
    flag: "--rules <file>",
    aliases: ["--instructions <file>"],
    help: "for instructions: rules for every sample, as lines of text, Markdown, YAML or JSON",
    inLibrary: "The path of a file, or the rules themselves.",
    kind: fileOrRules,
    config: { path: "prompt" },
  },
  judgeOnly: {
    flag: "--judge-only",
    help: "for instructions: the judge decides all, and is audited against the syntax checks",
    kind: onOff,
    config: "harmless",
  },
});

export type InstructionOptions = Values<typeof INSTRUCTIONS>;
