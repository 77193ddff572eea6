// A user's program: it imports the library once, and makes each call that its parent sends.

import { firstPage } from "./first-page.js";

const assize = await import("../../dist/index.js");

async function call({ run, words, options }) {
  // A function takes several files as one list, apart from `diff`, whose two sides differ.
  const given = run === "diff" || words.length < 2 ? words : [words];
  const result = await assize[run](...given, options);
  return result.url ? firstPage(result.url).finally(result.close) : (result.summary ?? result);
}

process.on("message", async (message) => {
  process.send(
    await call(message).then(
      (summary) => ({ summary }),
      ({ stack }) => ({ error: stack }),
    ),
  );
});
