/** The pages of `assize view`. */

import { Readable } from "node:stream";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { AssizeError, messageOf } from "../../base/errors.js";
import { ownPagesOnly } from "../shared/own-pages.js";
import { addDiffRoute } from "./diff-route.js";
import { type FollowedRun, readStamp } from "./followed-run.js";
import { type LabelProps, labelPage, overviewPage } from "./label-page.js";
import { calibratedLines, decide, type Labelling, nextOpen, ownLabels } from "./labelling.js";
import { listRuns, problemPage, runsPage } from "./runs-page.js";
import { addReport } from "./sample-routes.js";

const FOR_SCRIPTS = /^\/runs\/\d+\/samples\b/;
const LARGEST_DECISION = 2 ** 16;
const DECISION = z.object({ key: z.string(), label: z.number().nullable(), question: z.string().optional() });

/** `/` leads to `home`. */
export function makeRoutes(runs: FollowedRun[], home: string): Hono {
  const app = new Hono().use(ownPagesOnly);
  app.get("/", (context) => context.redirect(home));
  app.get("/runs", async (context) => context.html(runsPage(await listRuns(runs))));
  addDiffRoute(app, runs);
  app.get("/favicon.ico", (context) => context.body(null, 204));
  for (const [at, run] of runs.entries()) {
    addReport(app, run, `/runs/${at + 1}`);
    addLabelling(app, run, `/runs/${at + 1}/label`);
  }
  return app
    .notFound((context) =>
      refuse(context, "There is no such page. The run may have changed since the link was made.", 404),
    )
    .onError((error, context) => refuse(context, messageOf(error), error instanceof AssizeError ? 400 : 500));
}

/** A page's script gets the bare message, to show where it belongs. A person gets a page that leads on. */
function refuse(context: Context, message: string, status: 400 | 404 | 500): Response {
  if (context.req.method === "POST") return context.json({ error: message }, status);
  return FOR_SCRIPTS.test(context.req.path)
    ? context.text(message, status)
    : context.html(problemPage(message), status);
}

function addLabelling(app: Hono, { folder, current }: FollowedRun, base: string): void {
  type Answer = Response | Promise<Response>;
  const route =
    (answer: (context: Context, labelling: Labelling) => Answer) =>
    async (context: Context): Promise<Response> => {
      const { labelling } = await current();
      if (labelling) return answer(context, await labelling());
      if (context.req.method === "GET") return context.notFound();
      throw new AssizeError(`The run has changed, and ${folder} holds no code to label.`);
    };
  const addressAfter = (labelling: Labelling, from: number): string => {
    const position = nextOpen(labelling, from);
    return `${base}/${position === undefined ? "done" : position + 1}`;
  };
  const propsOf = (labelling: Labelling): LabelProps => ({
    labelling,
    labels: ownLabels(labelling),
    base,
    stamp: readStamp(folder),
  });

  app.get(
    base,
    route((context, labelling) => context.redirect(addressAfter(labelling, 0))),
  );
  app.get(`${base}/stamp`, (context) => context.text(readStamp(folder)));
  app.get(
    `${base}/done`,
    route((context, labelling) => context.html(overviewPage(propsOf(labelling)))),
  );
  app.get(
    `${base}/calibrated.jsonl`,
    route((context, labelling) => {
      if (!labelling.queue.calibrates) return context.notFound();
      const lines = Readable.from(calibratedLines(labelling), { objectMode: false });
      return context.body(Readable.toWeb(lines) as ReadableStream, 200, {
        "content-type": "application/jsonl",
      });
    }),
  );
  app.get(
    `${base}/:number{[1-9][0-9]*}`,
    route((context, labelling) => {
      const position = Number(context.req.param("number")) - 1;
      if (position >= labelling.queue.size) return context.notFound();
      return context.html(labelPage(propsOf(labelling), position));
    }),
  );
  const limit = bodyLimit({
    maxSize: LARGEST_DECISION,
    onError: (context) => context.json({ error: "Too large." }, 413),
  });
  app.post(
    base,
    limit,
    route(async (context, labelling) => {
      const { data } = DECISION.safeParse(await context.req.json().catch(() => undefined));
      if (!data) throw new AssizeError('A decision is JSON with a "key" and a "label".');
      return context.json({ next: addressAfter(labelling, await decide(labelling, data)) });
    }),
  );
}
