/** The table of samples and its controls. Its script brings the rows. */
import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { PageRows, PageTable } from "../../../../report/page/table.js";
import { type ColumnOf, column, type Table, table } from "../../../../report/table.js";
import { chip, named, withCode } from "../../../../report/text.js";
import { DID_NOT_PASS, type Row } from "./entries.js";
import type { Shape } from "./listing.js";
import { DISAGREEMENTS } from "./stances.js";

const MOST_OPTIONS = 500;

/** What the samples have, so that the table offers no control or column that would be empty. */
export interface Layout extends Pick<Shape, "noun" | "hasNoScores"> {
  metrics: string[];
  models: string[];
  outcomes: string[];
  telling: string[];
  hasLabels: boolean;
  hasGrades: boolean;
  hasReasons: boolean;
}

export function chooseLayout(entries: Row[], { noun, heads, hasNoScores, telling = [] }: Shape): Layout {
  const distinct = (values: string[]): string[] => [...new Set(values)].sort().slice(0, MOST_OPTIONS);
  const outcomes = distinct(entries.flatMap(({ outcomes }) => outcomes));
  return {
    noun,
    hasNoScores,
    metrics: heads.map(({ name }) => name),
    telling: telling.filter((outcome) => outcomes.includes(outcome)),
    models: distinct(entries.map(({ model }) => model)),
    outcomes: outcomes.includes("unscored") ? ["scored", ...outcomes] : outcomes,
    hasLabels: entries.some(({ label }) => label !== undefined),
    hasGrades: entries.some(({ grade }) => grade !== undefined),
    hasReasons: entries.some(({ why }) => why !== ""),
  };
}

const isDisagreement = (outcome: string): boolean => DISAGREEMENTS.includes(outcome);

function sampleTable(entries: Row[], { noun, metrics, models, hasLabels, hasReasons }: Layout): Table {
  const scoreColumn = (name: string, at: number): ColumnOf<Row> =>
    column(
      named(name),
      ({ cells: { [at]: cell } }) => (cell?.tone ? chip(cell.word, cell.tone) : cell?.word),
      { sortKey: String(at) },
    );
  return table(
    entries,
    [
      column(
        noun,
        ({ id, outcomes }) => [
          id,
          outcomes.includes("best") && chip("best", "good"),
          outcomes.some(isDisagreement) && chip("disputed", "warn"),
        ],
        {
          sortKey: "id",
        },
      ),
      models.length > 1 && column("model", ({ model }) => model, { sortKey: "model", holds: "names" }),
      ...metrics.map(scoreColumn),
      hasLabels && column("label", ({ label }) => label, { sortKey: "label" }),
      hasReasons && column("why", ({ why }) => withCode(why), { holds: "words" }),
    ],
    { styleRow: ({ line }) => ({ opens: line }) },
  );
}

export function renderRows(entries: Row[], layout: Layout): string {
  return renderToString(<PageRows table={sampleTable(entries, layout)} />);
}

export function SampleBrowser({ layout }: { layout: Layout }): JSX.Element {
  return (
    <>
      <Filters {...layout} />
      <nav aria-label="Pages of samples">
        <span role="status" />
        <p role="alert" class="notice bad" hidden />
        <button type="button" data-reset hidden>
          Show all
        </button>
        <button type="button" data-turn="-1" hidden>
          Previous
        </button>
        <button type="button" data-turn="1" hidden>
          Next
        </button>
      </nav>
      <PageTable table={sampleTable([], layout)} />
      <noscript>The table needs JavaScript. results.jsonl has every sample.</noscript>
      <p class="soft keys">
        <kbd>/</kbd> search · <kbd>j</kbd> <kbd>k</kbd> or arrows move · <kbd>Enter</kbd> opens ·{" "}
        <kbd>Esc</kbd> closes
      </p>
    </>
  );
}

function Filters({ metrics, models, outcomes, hasGrades, hasNoScores }: Layout): JSX.Element {
  const disagreements = DISAGREEMENTS.filter((each) => outcomes.includes(each));
  const others = outcomes
    .filter((each) => !isDisagreement(each))
    .sort((a, b) => Number(b === DID_NOT_PASS) - Number(a === DID_NOT_PASS));
  return (
    <form autocomplete="off">
      <label class="search">
        Search
        <input type="search" name="search" placeholder="id, model, code or reason" />
      </label>
      {models.length > 1 && <Choice name="model" title="Model" options={models.filter(Boolean)} />}
      {others.length > 0 && <Choice name="outcome" title="Outcome" options={others} />}
      {disagreements.length > 0 && (
        <Choice name="disagree" title="Judge, evidence, tests" options={disagreements} />
      )}
      {!hasNoScores && metrics.length > 1 && (
        <Menu name="metric" title="Metric">
          {metrics.map((name, at) => (
            <option key={name} value={at}>
              {name}
            </option>
          ))}
        </Menu>
      )}
      {!hasNoScores &&
        Object.entries({ min: "Score from", max: "Score to" }).map(([name, title]) => (
          <label key={name} class="bound">
            {title}
            <input type="number" name={name} step="any" />
          </label>
        ))}
      {hasGrades && (
        <Menu name="against" title="Against the label">
          <option value="">all</option>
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
      <option value="">all</option>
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
