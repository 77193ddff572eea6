import { onOff } from "../../options/kinds.js";
import { GROUPS, group, type Values } from "../../options/option.js";
import { VIEW } from "../compare/options.js";
import { SCORE_OPTIONS } from "../score/options.js";
import type { Hooks } from "../shared/options.js";

export const RANK_OPTIONS = {
  ...SCORE_OPTIONS,
  ...group(GROUPS.metrics, {
    tournament: {
      flag: "--tournament",
      help: "have the judge compare all of a task's samples in both orders; the most wins decide, and -m breaks ties",
      kind: onOff,
    },
  }),
  ...VIEW,
};

export interface RankOptions extends Hooks, Values<typeof RANK_OPTIONS> {}
