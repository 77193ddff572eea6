import type { JSX } from "preact";
import { rankedModels } from "../../../report/wording.js";
import { OUTCOMES } from "../../../runs/pass-tally.js";
import type { MetricSummary } from "../../../runs/summary.js";
import { formatChance, formatPassedTests, passTable } from "./pass-wording.js";

interface Props {
  metric: MetricSummary;
  mostModels: number;
}

export function PassAtKTable({ metric, mostModels }: Props): JSX.Element | null {
  const { columns, rows } = passTable(metric, mostModels);
  if (columns.length === 0) return null;
  return (
    <div class="scroll">
      <h3>pass@k, with 95% intervals</h3>
      <table class="passes">
        <thead>
          <tr>
            <th>Model</th>
            <th class="words">Suites</th>
            {columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ model, suites, isFirst, passAtK }) => (
            <tr key={`${model} ${suites}`}>
              <th scope="row">{isFirst && model}</th>
              <td class="words">{suites}</td>
              {columns.map((name) => {
                const { value, interval } = formatChance(passAtK[name]);
                return (
                  <td key={name}>
                    <b>{value}</b> <small>{interval}</small>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function OutcomeTable({ metric, mostModels }: Props): JSX.Element {
  const hasDetails = metric.total !== undefined;
  return (
    <div class="scroll">
      <h3>Samples by outcome</h3>
      <table class="passes">
        <thead>
          <tr>
            <th>Model</th>
            {OUTCOMES.map((outcome) => (
              <th key={outcome}>{outcome}</th>
            ))}
            {metric.unscored > 0 && <th>unscored</th>}
            {hasDetails && <th>Tests passed</th>}
          </tr>
        </thead>
        <tbody>
          {rankedModels(metric)
            .slice(0, mostModels)
            .map(([model, stats]) => (
              <tr key={model}>
                <th scope="row">{model}</th>
                {OUTCOMES.map((outcome) => (
                  <td key={outcome}>{stats.outcomes?.[outcome] ?? 0}</td>
                ))}
                {metric.unscored > 0 && <td>{stats.unscored}</td>}
                {hasDetails && <td>{formatPassedTests(stats)}</td>}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
