/** Two of the open runs side by side, or two of their models. */
import type { Hono } from "hono";
import { AssizeError } from "../../base/errors.js";
import { recent } from "../../base/recent.js";
import { sentence } from "../../report/blocks.js";
import { renderPage } from "../../report/page/document.js";
import { joined, link } from "../../report/text.js";
import { type ComparedRuns, compareRuns } from "../../runs/diff/compare-runs.js";
import { exampleLists } from "../../runs/diff/examples.js";
import { narrowedTo } from "../../runs/diff/one-model.js";
import { readSide, type Side } from "../../runs/diff/side.js";
import { diffReport } from "../diff/report/blocks.js";
import { type FollowedRun, readStamp } from "./followed-run.js";
import { addressOfDiff, type Choice, type Choices, readChoice, runChooser } from "./run-chooser.js";
import { ALL_RUNS, listRuns, problemPage } from "./runs-page.js";

/** `/diff/1/2` compares the first folder with the second, and `?before=` and `?after=` name a model in each. */
export function addDiffRoute(app: Hono, runs: FollowedRun[]): void {
  function folderOf({ run }: Choice): string {
    const folder = runs[run - 1]?.folder;
    if (folder === undefined)
      throw new AssizeError("That run is not open. Choose another, or name its folder to assize view.");
    return folder;
  }
  async function sideOf(choice: Choice): Promise<Side> {
    const side = await readSide(folderOf(choice));
    return choice.model === undefined ? side : narrowedTo(choice.model, side);
  }
  // Only the latest comparison stays in memory.
  const latest = recent<ComparedRuns>(1);
  async function compare(chosen: Choices): Promise<ComparedRuns> {
    // A new run in either folder moves its lines.
    const key = JSON.stringify([chosen, chosen.map(folderOf).map(readStamp)]);
    return latest.get(key, async () => compareRuns(await sideOf(chosen[0]), await sideOf(chosen[1])));
  }

  app.get("/diff", ({ req, redirect }) =>
    redirect(addressOfDiff([readChoice(req.query("before")), readChoice(req.query("after"))])),
  );
  app.get("/diff/:before{[0-9]+}/:after{[0-9]+}", async ({ req, html, notFound }) => {
    const choiceOf = (side: "before" | "after"): Choice => ({
      run: Number(req.param(side)),
      model: req.query(side),
    });
    const [before, after] = [choiceOf("before"), choiceOf("after")];
    const page = Number(req.query("page") ?? 1);
    if (!Number.isInteger(page) || page < 1) return notFound();
    const chooser = runChooser(await listRuns(runs), [before, after]);
    const compared = await compare([before, after]).catch((error) =>
      error instanceof AssizeError ? error : Promise.reject(error),
    );
    if (compared instanceof AssizeError) return html(problemPage(compared.message, chooser), 400);
    const lists = await exampleLists(compared, page - 1);
    const hasMore = lists.some(({ total, skipped, examples }) => skipped + examples.length < total);
    const links = [
      ALL_RUNS,
      link("Swap the two", addressOfDiff([after, before])),
      page > 1 && link("Previous tasks", addressOfDiff([before, after], page - 1)),
      hasMore && link("Next tasks", addressOfDiff([before, after], page + 1)),
    ];
    return html(renderPage(diffReport(compared, lists, { links: sentence(joined(links, " · ")), chooser })));
  });
}
