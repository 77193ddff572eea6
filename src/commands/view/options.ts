import { limited, oneOf, onOff, someText, someWords, text, whole } from "../../options/kinds.js";
import { group, type Values } from "../../options/option.js";
import type { LabelOrigin } from "../../store/labels.js";
import type { Hooks } from "../shared/options.js";

function isScale(given: string): boolean {
  const ends = /^(?<low>\d)-(?<high>\d|10)$/.exec(given)?.groups;
  return Number(ends?.low) < Number(ends?.high);
}

/** Each server adds its default. */
export const PORT = {
  flag: "--port <n>",
  help: "0 takes any free one",
  group: "The server:",
  kind: whole(0, 65_535),
};

export const VIEW_OPTIONS = {
  ...group("Labelling:", {
    label: {
      flag: "--label",
      help: "start at the labelling page, as a run of synthesize does anyway",
      kind: onOff,
    },
    metric: {
      flag: "-m, --metric <name>",
      help: "label on this metric's scale (default: the run's first)",
      kind: someText,
    },
    scale: {
      flag: "--scale <min-max>",
      help: "label with these whole numbers instead, such as 1-5",
      kind: limited(text, isScale, "must be two whole numbers from 0 to 10, such as 1-5"),
    },
    rater: { flag: "--rater <name>", help: "who decides (default: your account's name)", kind: someWords },
    origin: {
      flag: "--origin <origin>",
      help: "whether the rater is a person or a model",
      kind: oneOf<LabelOrigin>(["person", "model"]),
      default: "person",
    },
    all: {
      flag: "--all",
      help: "for a run of synthesize: every program, not just the calibration subset",
      kind: onOff,
    },
  }),
  port: { ...PORT, help: `${PORT.help} (default: the first free one from 4870)` },
};

export interface ViewOptions extends Hooks, Values<typeof VIEW_OPTIONS> {}
