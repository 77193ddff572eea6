// A judge on loopback that answers at once, and keeps the requests for the bare loop.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const WORDS = "It misses the empty list.";
const PROGRAM = "```python\ndef total(numbers):\n    return sum(numbers)\n```";

/** The last value that a schema allows, which is a rubric's best grade. */
function instanceOf({ type, enum: choices, properties, maximum = 1 }) {
  if (properties)
    return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, instanceOf(each)]));
  return choices?.at(-1) ?? { array: [], string: WORDS, boolean: true }[type] ?? maximum;
}

export async function startJudge() {
  const judge = { requests: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    judge.requests.push(body);
    const { response_format } = JSON.parse(body);
    const schema = response_format?.json_schema?.schema;
    const content = schema ? JSON.stringify(instanceOf(schema)) : `${WORDS}\n\n${PROGRAM}`;
    const choices = [{ message: { role: "assistant", content }, finish_reason: "stop" }];
    response.writeHead(200, { "content-type": "application/json" });
    response.end(
      JSON.stringify({ choices, usage: { prompt_tokens: body.length >> 2, completion_tokens: 15 } }),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(judge, { url: `http://127.0.0.1:${server.address().port}/v1` });
}
