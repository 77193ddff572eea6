/** The form that chooses two runs, or two models, to set side by side. */
import type { JSX } from "preact";
import { type Block, component } from "../../report/blocks.js";
import { canBeCompared } from "../../runs/diff/side.js";
import type { StoredSummary } from "../../runs/open-run.js";

/** A run by its number from 1, with all its models or with one. */
export interface Choice {
  run: number;
  model?: string;
}

export type Choices = [before: Choice, after: Choice];

/** A folder has no summary if it cannot be read now. */
interface Offered {
  folder: string;
  summary?: StoredSummary;
}

const MOST_MODELS = 500;
const STYLE = `
.chooser { display: flex; flex-wrap: wrap; gap: .5rem .6rem; align-items: end; }
.chooser label { display: grid; grid-template-columns: minmax(0, 1fr); flex: 1 1 16rem; gap: .15rem; font-size: .8rem; color: var(--soft); }
.chooser :is(select, button) { height: 2.2rem; padding: 0 .5rem; font: inherit; font-size: .9rem; color: var(--ink); background: var(--page); border: 1px solid var(--line); border-radius: 6px; }
.chooser button { padding: 0 1rem; color: var(--card); background: var(--accent); cursor: pointer; } h2 + .chooser { margin-top: .5rem; }
`;

export function modelsIn({ metrics = {} }: StoredSummary): string[] {
  return Object.keys(Object.values(metrics)[0]?.models ?? {});
}

function writeChoice({ run, model }: Choice): string {
  return model === undefined ? String(run) : `${run}:${model}`;
}

export function readChoice(text = ""): Choice {
  const [, run, model] = /^(\d+)(?::(.*))?$/s.exec(text) ?? [];
  return { run: Number(run ?? 0), model };
}

export function addressOfDiff([before, after]: Choices, page = 1): string {
  const parts = Object.entries({
    before: before.model,
    after: after.model,
    page: page > 1 ? String(page) : undefined,
  });
  const query = new URLSearchParams(parts.filter((part): part is [string, string] => part[1] !== undefined));
  return `/diff/${before.run}/${after.run}${query.size > 0 ? `?${query}` : ""}`;
}

/** Gives nothing if there are no two things to choose. */
export function runChooser(runs: Offered[], chosen?: Choices): Block | undefined {
  const offers = runs.flatMap(({ folder, summary }, at) =>
    summary && canBeCompared(summary, summary)
      ? [{ folder, summary, run: at + 1, models: modelsIn(summary).slice(0, MOST_MODELS) }]
      : [],
  );
  const withModels = offers.find(({ models }) => models.length > 1);
  if (offers.length < 2 && !withModels) return undefined;
  // What is chosen from the start should lead somewhere.
  const twoRuns = offers
    .flatMap((one, at) => offers.slice(at + 1).map((other) => [one, other] as const))
    .find(([one, other]) => canBeCompared(one.summary, other.summary));
  const [before, after] =
    chosen ?? twoRuns ?? withModels?.models.map((model) => ({ run: withModels.run, model })) ?? offers;
  const menu = (title: string, selected?: Choice): JSX.Element => {
    const option = (choice: Choice, text: string): JSX.Element => (
      <option
        value={writeChoice(choice)}
        selected={selected && writeChoice(choice) === writeChoice(selected)}
      >
        {text}
      </option>
    );
    return (
      <label>
        {title}
        <select name={title.toLowerCase()}>
          {offers.flatMap(({ folder, run, models }) => [
            option({ run }, `${models.length === 1 ? models[0] : "all models"} in ${folder}`),
            models.length > 1 && models.map((model) => option({ run, model }, `${model} in ${folder}`)),
          ])}
        </select>
      </label>
    );
  };
  return component(
    <section>
      {!chosen && <h2>Side by side</h2>}
      <form class="chooser" action="/diff" autocomplete="off">
        {menu("Before", before)}
        {menu("After", after)}
        <button type="submit">Compare</button>
      </form>
    </section>,
    { style: STYLE, script: "", callsServer: false },
  );
}
