/** Two of the open runs side by side. */
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Hono } from "hono";
import type { JSX } from "preact";
import { type ComparedRuns, compareRuns } from "../../runs/diff/compare-runs.js";
import { exampleLists } from "../../runs/diff/examples.js";
import { canBeCompared, readSide } from "../../runs/diff/side.js";
import type { StoredSummary } from "../../runs/open-run.js";
import { diffPage } from "../diff/report/page.js";

/** `/diff/1/2` compares the first folder with the second. Only the latest comparison stays in memory. */
export function addDiffRoute(app: Hono, folders: string[]): void {
  let latest: { key: string; runs: ComparedRuns } | undefined;
  app.get("/diff/:before{[0-9]+}/:after{[0-9]+}", async (context) => {
    const numbers = [context.req.param("before"), context.req.param("after")].map(Number);
    const [before, after] = numbers.map((number) => folders[number - 1]);
    const page = Number(context.req.query("page") ?? 1);
    if (before === undefined || after === undefined || !Number.isInteger(page) || page < 1)
      return context.notFound();
    // A new run in either folder moves its lines.
    const key = [before, after]
      .map((folder) => `${folder} ${statSync(join(folder, "summary.json")).mtimeMs}`)
      .join();
    if (latest?.key !== key)
      latest = { key, runs: compareRuns(await readSide(before), await readSide(after)) };
    const { runs } = latest;
    const lists = await exampleLists(runs, page - 1);
    const hasMore = lists.some(({ total, skipped, examples }) => skipped + examples.length < total);
    return context.html(diffPage(runs, lists, <Links numbers={numbers} page={page} hasMore={hasMore} />));
  });
}

type Runs = { folder: string; summary: StoredSummary }[];

/** The first run against each of the others. */
export function DiffLinks({ runs: [first, ...others] }: { runs: Runs }): JSX.Element {
  return (
    <>
      {others.map(
        ({ folder, summary }, at) =>
          first &&
          canBeCompared(first.summary, summary) && (
            <p key={folder}>
              <a href={`/diff/1/${at + 2}`}>
                Side by side: {first.folder} and {folder}
              </a>
            </p>
          ),
      )}
    </>
  );
}

function Links({
  numbers: [before, after],
  page,
  hasMore,
}: {
  numbers: number[];
  page: number;
  hasMore: boolean;
}): JSX.Element {
  const links = [
    ["All runs", "/runs"],
    ["Swap the two", `/diff/${after}/${before}`],
    ...(page > 1 ? [["Previous tasks", `?page=${page - 1}`]] : []),
    ...(hasMore ? [["Next tasks", `?page=${page + 1}`]] : []),
  ];
  return (
    <p>
      {links.map(([text, address], at) => [
        at > 0 && " · ",
        <a key={text} href={address}>
          {text}
        </a>,
      ])}
    </p>
  );
}
