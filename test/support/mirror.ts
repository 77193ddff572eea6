import { readFileSync } from "node:fs";
import { vi } from "vitest";
import { listen } from "./stub.js";

/** A mirror of the data sets on loopback. `original` gives a file's path; `change` may alter a file, or refuse it by giving nothing. */
export async function mirror(original, change = (bytes) => bytes) {
  const asked = [];
  const origin = await listen((request, response) => {
    asked.push({ url: request.url, authorization: request.headers.authorization });
    const bytes = change(readFileSync(original(request.url.slice(1))));
    response.writeHead(bytes ? 200 : 404).end(bytes);
  });
  vi.stubEnv("ASSIZE_DATA_URL", origin);
  return asked;
}
