import type { JSX } from "preact";
import type { PairsSummary } from "../../../runs/summary.js";
import { describePairs, pairRows } from "./pairs-wording.js";

export function PairsSection({ pairs }: { pairs: PairsSummary }): JSX.Element {
  return (
    <section>
      <h2>Pairs</h2>
      <p>{describePairs(pairs)}</p>
      {pairs.total > 0 && (
        <table class="passes">
          <thead>
            <tr>
              <th>Kind</th>
              <th class="words">Author</th>
              <th>Pairs</th>
            </tr>
          </thead>
          <tbody>
            {pairRows(pairs).map(([kind, author, size]) => (
              <tr key={`${kind} ${author}`}>
                <th scope="row">{kind}</th>
                <td class="words">{author}</td>
                <td>{size}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
