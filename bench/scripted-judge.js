// A judge on the loopback interface, in OpenAI's protocol, whose replies a benchmark scripts.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** `reply` is given the model's name and the last message, and returns the judge's text. */
export async function scriptedJudge(reply) {
  const server = createServer(async (request, response) => {
    const { model, messages } = JSON.parse(await text(request));
    const message = { role: "assistant", content: reply(model, messages.at(-1).content) };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}
