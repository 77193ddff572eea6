import { z } from "zod";
import { packageVersion } from "../../base/paths.js";
import { STATUSES } from "./refusal.js";
import {
  FAILURE,
  HEALTH,
  PICK,
  RANKED,
  RESULT,
  type RequestSchemas,
  SAMPLE,
  SCORE,
  SCORED,
  SUMMARY,
  TASK,
} from "./schemas.js";

const NAMED = {
  Sample: SAMPLE,
  Task: TASK,
  Score: SCORE,
  Result: RESULT,
  Pick: PICK,
  Summary: SUMMARY,
  Scored: SCORED,
  Ranked: RANKED,
  Health: HEALTH,
  Failure: FAILURE,
};

const uri = (name: string): string => `#/components/schemas/${name}`;
const reference = (name: string): object => ({ $ref: uri(name) });
const json = (names: string | string[], description: string): object => ({
  description,
  content: {
    "application/json": { schema: Array.isArray(names) ? { oneOf: names.map(reference) } : reference(names) },
  },
});
const failures = (...statuses: (keyof typeof STATUSES)[]): object =>
  Object.fromEntries(statuses.map((status) => [status, json("Failure", STATUSES[status])]));

/** OpenAPI 3.1, for this server's own metrics. */
export function describeApi(requests: RequestSchemas, needsToken: boolean): object {
  const post = (operationId: string, summary: string, answer: string): object => ({
    post: {
      operationId,
      summary,
      requestBody: {
        ...json(["Batch", "Candidates"], "The samples, or one problem with its candidates."),
        required: true,
      },
      responses: {
        200: json(answer, "The scores. Any of them may have no value."),
        ...failures(400, 401, 403, 413, 415, 429, 500, 503),
      },
    },
  });
  const responses = { 200: json("Health", "It is ready."), ...failures(401, 403, 503) };
  return {
    openapi: "3.1.0",
    info: { title: "Assize", version: packageVersion(), description: "Scores model-written code." },
    servers: [{ url: "/v1" }, { url: "/" }],
    security: needsToken ? [{ token: [] }] : [],
    paths: {
      "/score": post("score", "Grade each sample", "Scored"),
      "/rank": post("rank", "Pick the best sample of each task", "Ranked"),
      "/health": { get: { operationId: "health", summary: "The server's metrics and limits", responses } },
    },
    components: {
      schemas: toJsonSchemas(requests),
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}

function toJsonSchemas(requests: RequestSchemas): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries({
    Batch: requests.batch,
    Candidates: requests.candidates,
    ...NAMED,
  }))
    registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { uri, io: "input" });
  // An $id may not be a fragment, and the dialect is the document's.
  return Object.fromEntries(
    Object.entries(schemas).map(([name, { $id: _id, $schema: _dialect, ...schema }]) => [name, schema]),
  );
}
