/** `fake:PORT`: the judge that `fakeJudge` of `assize/testing` serves on loopback. */
import { messageOf } from "../base/errors.js";
import { httpFetch } from "../base/http.js";
import { isRecord } from "../base/text.js";
import type { JudgeSpec } from "./judge-spec.js";
import { CallError, type Model, type Reply } from "./model.js";

export const FAKE_PATH = "/assize-fake-judge";

/** "rejected" fails one call, and "setup" ends the run. */
export type FakeResponse = { reply: Reply } | { failure: "rejected" | "setup"; message: string };

export function fakeModel({ id: port }: JudgeSpec): Model {
  const absent = (detail: string): CallError =>
    new CallError(
      "setup",
      `no fake judge answers (${detail}). Keep fakeJudge() open until the run has ended.`,
    );
  return {
    identity: { provider: "fake", port },
    isUncached: true,
    costOf: () => 0,
    async call(request, _seed, signal) {
      const init = { method: "POST", body: JSON.stringify(request), redirect: "manual", signal } as const;
      const body = await httpFetch(`http://127.0.0.1:${port}${FAKE_PATH}`, init)
        .then((response) => response.json())
        .catch((error) => {
          throw absent(messageOf(error));
        });
      if (!isRecord(body) || !(body.reply || body.failure)) throw absent("another server has the port");
      const answer = body as FakeResponse;
      if ("reply" in answer) return answer.reply;
      throw new CallError(answer.failure, answer.message);
    },
    close: async () => {},
  };
}
