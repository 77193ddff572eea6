// The least that a judging client can do: post each request, eight at a time, and read the score.
import { readFileSync } from "node:fs";

const [url, file] = process.argv.slice(2);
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
      if (JSON.parse(choices[0].message.content).score !== 3) throw new Error("wrong reply");
    }
  }),
);
