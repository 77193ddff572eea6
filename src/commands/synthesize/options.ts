import { AssizeError } from "../../base/errors.js";
import { type JudgeOptions, type JudgeSpec, judgeSpecs } from "../../models/judge-spec.js";
import type { IgnoredExports, RunOptions } from "../shared/options.js";
import { checkOptions, JUDGE, oneOrMore, SETTINGS, someText, whole } from "../shared/settings.js";

/** The flags of `assize synthesize`, in camel case. */
export interface SynthesizeOptions extends Omit<RunOptions, "metrics" | "repeat" | "judge">, IgnoredExports {
  /** How many programs to make. The default is two for each seed. */
  size?: number;
  /** YAML files of rules, which add to the built-in ones or replace them. */
  editRules?: string | string[];
  /** The older name of `editRules`. */
  rules?: string | string[];
  /** Names of rules. */
  only?: string | string[];
  without?: string | string[];
  /** The model that applies rules with an instruction. Without one, only edits of the tree are used. */
  model?: string | JudgeOptions;
  /** The model that reviews the calibration subset. */
  critic?: string | JudgeOptions;
  /** Stands for whichever of those two is not named. */
  judge?: string | JudgeOptions;
  /** The default is 60. */
  calibrationSize?: number;
}

export const LARGEST_SIZE = 60_000;

const NAMES = oneOrMore(someText);
const OPTIONS = SETTINGS.extend({
  size: whole(1, LARGEST_SIZE),
  editRules: NAMES,
  rules: NAMES,
  only: NAMES,
  without: NAMES,
  model: JUDGE,
  critic: JUDGE,
  judge: JUDGE,
  calibrationSize: whole(0, 2000),
}).partial();

export function checkSynthesizeOptions(options: SynthesizeOptions): void {
  checkOptions("synthesize", OPTIONS, options);
}

export interface Models {
  specs: JudgeSpec[];
  /** Their names among `specs`. */
  model?: string;
  critic?: string;
}

export function modelsOf({
  judge,
  model = judge,
  critic = judge,
  baseUrl,
  price,
}: SynthesizeOptions): Models {
  const nameOf = (given: SynthesizeOptions["model"], flag: string): string | undefined => {
    const [spec, second] = judgeSpecs(given === undefined ? [] : [given], {}, "model");
    if (second) throw new AssizeError(`${flag}: name one model.`);
    return spec?.name;
  };
  const names = { model: nameOf(model, "--model"), critic: nameOf(critic, "--critic") };
  const distinct = [model, names.critic === names.model ? undefined : critic].flatMap((each) => each ?? []);
  return { ...names, specs: judgeSpecs(distinct, { baseUrl, price }, "model") };
}
