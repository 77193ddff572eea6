// The least that a judging client can do: post each request, eight at a time, and read the reply.
// It prints the CPU time of that alone, once `fetch` has loaded.
import { readFileSync } from "node:fs";

const [url, file] = process.argv.slice(2);
await fetch("data:,");
const loaded = process.cpuUsage();
const bodies = JSON.parse(readFileSync(file, "utf8")).values();
await Promise.all(
  Array.from({ length: 8 }, async () => {
    for (const body of bodies) {
      const response = await fetch(`${url}/chat/completions`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      });
      const { choices } = await response.json();
      if (!choices[0].message.content) throw new Error("no reply");
    }
  }),
);
console.log(JSON.stringify(process.cpuUsage(loaded)));
