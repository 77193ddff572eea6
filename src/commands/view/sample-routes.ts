/** A run's report. That of a scored run has a table that asks the server for its rows. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Context, Hono } from "hono";
import { AssizeError, readFailure } from "../../base/errors.js";
import { sentence } from "../../report/blocks.js";
import { renderPage } from "../../report/page/document.js";
import { renderRows } from "../score/report/samples/table.js";
import { type FollowedRun, readStamp } from "./followed-run.js";
import { ALL_RUNS } from "./runs-page.js";
import { hasLiveTable, indexSamples, type SampleIndex } from "./sample-index.js";

export function addReport(app: Hono, { folder, current }: FollowedRun, base: string): void {
  let latest: { stamp: string; index: Promise<SampleIndex> } | undefined;
  function currentIndex(): Promise<SampleIndex> {
    const stamp = readStamp(folder);
    if (latest?.stamp !== stamp) latest = { stamp, index: indexSamples(folder) };
    return latest.index.catch((error) => {
      latest = undefined;
      throw error;
    });
  }
  function indexOfPage({ req }: Context): Promise<SampleIndex> {
    if (![undefined, readStamp(folder)].includes(req.query("stamp")))
      throw new AssizeError("Another run has replaced this one. Load the page again.");
    return currentIndex();
  }

  async function pageOf({ report, rows, stamp, layout }: SampleIndex): Promise<string> {
    const canBeLabelled = (await current()).labelling !== undefined;
    const isEarly = !rows.isWhole();
    const live = { base, stamp, isEarly, layout: layout(isEarly), canBeLabelled };
    return renderPage([
      sentence({ ...ALL_RUNS, text: "All runs, and any two runs or models side by side" }),
      ...report(live),
    ]);
  }

  app.get(`${base}/report`, async (context) => {
    const report = join(folder, "report.html");
    if (!hasLiveTable(folder, (await current()).summary))
      return context.html(
        await readFile(report, "utf8").catch((error) => Promise.reject(readFailure(error, report))),
      );
    return context.html(await pageOf(await currentIndex()));
  });
  app.get(`${base}/samples/whole-report`, async (context) => {
    const index = await indexOfPage(context);
    await index.rows.whole;
    return context.html(await pageOf(index));
  });
  app.get(`${base}/samples`, async (context) => {
    const { rows, layout } = await indexOfPage(context);
    const { wait, early, stamp: _, ...query } = context.req.query();
    const { entries, ...place } = await rows.select(query, wait ? Number(wait) : undefined);
    return context.json({
      ...place,
      total: rows.stored.length,
      html: renderRows(entries, layout(Boolean(early))),
    });
  });
  app.get(`${base}/samples/:line{[1-9][0-9]*}`, async (context) => {
    const detail = await (await indexOfPage(context)).detail(Number(context.req.param("line")));
    return detail ? context.text(detail) : context.notFound();
  });
}
