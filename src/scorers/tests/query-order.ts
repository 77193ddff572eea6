/** In which orders the rows of a reference may come. */
import type { Order } from "../../languages/parts/queries.js";
import { hasRows, type QueryResult } from "../queries/query-runner.js";
import { findTies, type Group, inAnyOrder, inOrder, type Row, type Rows } from "../queries/rows.js";

/** What a sample must give on one database. */
export interface Expected {
  result: Rows & { cpu: number };
  groups: Group[];
}

type Run = (code: string) => Promise<QueryResult[]>;

/** `results` are the reference's on some databases, and `run` runs other code on the same. */
export async function addOrder(
  results: QueryResult[],
  order: Order | undefined,
  run: Run,
): Promise<(Expected | undefined)[]> {
  const width = results.find(hasRows)?.width;
  const whole = order?.cut?.whole ?? order;
  const [ascending = [], descending = []] =
    whole && width
      ? await Promise.all([
          run(whole.breakTies(width, "ascending")),
          run(whole.breakTies(width, "descending")),
        ])
      : [];
  return results.map((result, at) => {
    if (!hasRows(result)) return undefined;
    if (!order) return { result, groups: inAnyOrder(result) };
    const [up, down] = [ascending[at], descending[at]];
    const groups =
      hasRows(up) && hasRows(down)
        ? cutTies(findTies(up.rows, down.rows), order.cut?.skipped ?? 0, result.rows.length)
        : inOrder(result);
    return { result, groups };
  });
}

/** Where a limit cuts through rows that tie, any of them will do. */
function cutTies(ties: Row[][], skipped: number, kept: number): Group[] {
  let end = 0;
  return ties.flatMap((rows) => {
    const start = end;
    end += rows.length;
    const size = Math.min(end, skipped + kept) - Math.max(start, skipped);
    return size > 0 ? [{ rows, size }] : [];
  });
}
