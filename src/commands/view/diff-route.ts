/** Two of the open runs side by side. */
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Hono } from "hono";
import { sentence } from "../../report/blocks.js";
import { renderPage } from "../../report/page/document.js";
import { joined, link } from "../../report/text.js";
import { type ComparedRuns, compareRuns } from "../../runs/diff/compare-runs.js";
import { exampleLists } from "../../runs/diff/examples.js";
import { readSide } from "../../runs/diff/side.js";
import { diffReport } from "../diff/report/blocks.js";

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
    const links = [
      link("All runs", "/runs"),
      link("Swap the two", `/diff/${numbers[1]}/${numbers[0]}`),
      page > 1 && link("Previous tasks", `?page=${page - 1}`),
      hasMore && link("Next tasks", `?page=${page + 1}`),
    ];
    return context.html(renderPage(diffReport(runs, lists, sentence(joined(links, " · ")))));
  });
}
