// A judge that answers at once, in OpenAI's protocol. `startStub` runs it in a process of its own.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const REASONS = [
  "The loop stops one item early, so the last entry is never counted.",
  "It raises on an empty list, for which the task asks for an empty result.",
  "It filters and totals as asked, but does not sort the result.",
  "It is right, except that entries equal to the limit are dropped.",
  "It does what the task asks, including the empty case.",
];

function replyTo(request) {
  const score = request.length % REASONS.length;
  // promptfoo reads `pass`, and Assize ignores it.
  const content = JSON.stringify({ score, reason: REASONS[score], pass: true });
  return {
    choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: { prompt_tokens: Math.round(request.length / 4), completion_tokens: 25 },
  };
}

let calls = 0;
const server = createServer(async (request, response) => {
  const reply = replyTo(await buffer(request));
  calls++;
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
}).listen(0, "127.0.0.1", () => process.send(server.address().port));

process.on("message", () => {
  process.send(calls);
  calls = 0;
});
process.on("disconnect", () => process.exit());
