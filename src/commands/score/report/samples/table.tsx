/** The table of samples and its controls. Its script brings the rows. */
import type { ComponentChildren, JSX } from "preact";
import type { Entry } from "./entries.js";

const MOST_OPTIONS = 500;

/** What the samples have, so that the table offers no control or column that would be empty. */
export interface Layout {
  metrics: string[];
  models: string[];
  outcomes: string[];
  hasLabels: boolean;
  hasGrades: boolean;
  hasReasons: boolean;
}

export function layoutOf(entries: Entry[], metrics: string[]): Layout {
  const distinct = (values: string[]): string[] => [...new Set(values)].sort().slice(0, MOST_OPTIONS);
  const outcomes = distinct(entries.flatMap(({ outcomes }) => outcomes));
  return {
    metrics,
    models: distinct(entries.map(({ model }) => model)),
    outcomes: outcomes.includes("unscored") ? ["scored", ...outcomes] : outcomes,
    hasLabels: entries.some(({ label }) => label !== undefined),
    hasGrades: entries.some(({ grade }) => grade !== undefined),
    hasReasons: entries.some(({ why }) => why !== ""),
  };
}

export function Table({ layout }: { layout: Layout }): JSX.Element {
  const { metrics, models, hasLabels, hasReasons } = layout;
  return (
    <>
      <Filters {...layout} />
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <Heading sort="id" title="sample" />
              {models.length > 1 && <Heading sort="model" title="model" />}
              {metrics.map((name, at) => (
                <Heading key={name} sort={String(at)} title={name} />
              ))}
              {hasLabels && <Heading sort="label" title="label" />}
              {hasReasons && <th class="reason">why</th>}
            </tr>
          </thead>
          <tbody />
        </table>
      </div>
      <noscript>The table needs JavaScript. results.jsonl has every sample.</noscript>
      <nav aria-label="Pages of samples">
        <span role="status" />
        <button type="button" data-turn="-1">
          Previous
        </button>
        <button type="button" data-turn="1">
          Next
        </button>
      </nav>
      <p class="soft keys">
        <kbd>/</kbd> search · <kbd>j</kbd> <kbd>k</kbd> or arrows move · <kbd>Enter</kbd> opens ·{" "}
        <kbd>Esc</kbd> closes
      </p>
    </>
  );
}

function Heading({ sort, title }: { sort: string; title: string }): JSX.Element {
  return (
    <th scope="col" class={sort === "model" ? "name" : undefined}>
      <button type="button" data-sort={sort}>
        {title}
      </button>
    </th>
  );
}

function Filters({ metrics, models, outcomes, hasGrades }: Layout): JSX.Element {
  return (
    <form autocomplete="off">
      <label class="search">
        Search
        <input type="search" name="search" placeholder="id, model, code or reason" />
      </label>
      {models.length > 1 && <Choice name="model" title="Model" options={models} />}
      {outcomes.length > 0 && <Choice name="outcome" title="Outcome" options={outcomes} />}
      {metrics.length > 1 && (
        <Menu name="metric" title="Metric">
          {metrics.map((name, at) => (
            <option key={name} value={at}>
              {name}
            </option>
          ))}
        </Menu>
      )}
      <label class="bound">
        Score from
        <input type="number" name="min" step="any" />
      </label>
      <label class="bound">
        Score to
        <input type="number" name="max" step="any" />
      </label>
      {hasGrades && (
        <Menu name="against" title="Against the label">
          <option value="">any</option>
          <option value="far">disagrees</option>
          <option value="above">scores too high</option>
          <option value="below">scores too low</option>
          <option value="near">agrees</option>
        </Menu>
      )}
    </form>
  );
}

function Choice({ name, title, options }: { name: string; title: string; options: string[] }): JSX.Element {
  return (
    <Menu name={name} title={title}>
      <option value="">any</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </Menu>
  );
}

function Menu(props: { name: string; title: string; children: ComponentChildren }): JSX.Element {
  return (
    <label>
      {props.title}
      <select name={props.name}>{props.children}</select>
    </label>
  );
}

export function Row({ entry, layout }: { entry: Entry; layout: Layout }): JSX.Element {
  const { line, id, model, label, cells, outcomes, why } = entry;
  return (
    <tr data-line={line}>
      <th scope="row">
        <button type="button" aria-expanded="false">
          {id}
        </button>
        {outcomes.includes("best") && <span class="chip good">best</span>}
      </th>
      {layout.models.length > 1 && <td class="name">{model}</td>}
      {cells.map((cell) => (
        <td key={cell}>{cell.tone ? <span class={`chip ${cell.tone}`}>{cell.word}</span> : cell.word}</td>
      ))}
      {layout.hasLabels && <td>{label}</td>}
      {layout.hasReasons && <td class="reason">{why}</td>}
    </tr>
  );
}
