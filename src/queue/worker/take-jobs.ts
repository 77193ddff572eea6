/** A worker's end of the queue: it reads what runs need, says what it can do, and keeps a station for each such lane. */
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { AssizeError, messageOf } from "../../base/errors.js";
import { packageVersion } from "../../base/paths.js";
import { pause } from "../../models/throttle.js";
import { shownAddress } from "../address.js";
import { demandBoard, workerBoard } from "../board.js";
import { briefly, connect, troubleIn, untilAway } from "../connection.js";
import { type Demand, FORMAT_VERSION, nameLane, type Presence } from "../protocol.js";
import type { Handler, Need } from "../queue.js";
import { openStation, type Station } from "./station.js";

const ROUND_MS = 250;
/** A model or a toolchain stays ready this long for the next run. */
const IDLE_MS = 120_000;

export interface TakerOptions {
  /** Rejects if this machine cannot meet the need. What it tells `warn`, then or later, reaches the runs. */
  open(need: Need, warn: (message: string) => void): Promise<Handler>;
  warn(message: string): void;
}

export interface Taker {
  /** What runs call it in their messages. */
  name: string;
  /** Jobs answered so far. */
  answered(): number;
  /** Takes no new job, and finishes those in hand. */
  close(): Promise<void>;
}

interface Post {
  /** Unset while it is being opened. */
  station?: Station;
  lastWanted: number;
}

export async function takeJobs(url: string, { open, warn }: TakerOptions): Promise<Taker> {
  const redis = await connect(url);
  const worker = { id: randomUUID(), name: `${hostname()}:${process.pid}` };
  const { id, name } = worker;
  const [demands, workers] = [demandBoard(redis), workerBoard(redis)];
  const posts = new Map<string, Post>();
  const refusals: Presence["refusals"] = {};
  const stopping = new AbortController();
  const closings = new Set<Promise<void>>();
  const tally = { answered: 0 };

  // A server is a new run for each request, so the same reason can come up very often.
  let lastReason: string | undefined;
  const explainRefusal = (reason: string): void => {
    if (reason !== lastReason && !stopping.signal.aborted)
      warn(`Leaving some jobs to other workers. ${reason}`);
    lastReason = reason;
  };

  const takeUp = async (demandId: string, demand: Demand, lane: string): Promise<void> => {
    const post: Post = { lastWanted: Date.now() };
    posts.set(lane, post);
    const warnings = new Set<string>();
    try {
      checkVersion(demand);
      const handler = await open(demand.need, (message) => void warnings.add(message));
      if (stopping.signal.aborted) return await handler.close();
      post.station = openStation(redis, lane, handler, { worker, warnings, tally });
    } catch (error) {
      posts.delete(lane);
      refusals[demandId] = messageOf(error);
      explainRefusal(messageOf(error));
    }
  };

  const leave = (lane: string): void => {
    const station = posts.get(lane)?.station;
    if (!station) return;
    posts.delete(lane);
    const closing: Promise<void> = station
      .close()
      .catch((error) => warn(messageOf(error)))
      .finally(() => closings.delete(closing));
    closings.add(closing);
  };

  /** Leaves a lane if a run has sidelined this worker, and gives the reason. All runs on a lane share its jobs, so one's word is enough. */
  const sitOut = (lane: string, all: Demand[]): string | undefined => {
    const reason = all.find((demand) => demand.sidelined[id] && nameLane(demand) === lane)?.sidelined[id];
    if (reason === undefined) return undefined;
    if (posts.has(lane)) explainRefusal(reason);
    leave(lane);
    return reason;
  };

  const followDemands = async (): Promise<void> => {
    const current = await demands.read();
    if (stopping.signal.aborted) return;
    const forNow: Presence["refusals"] = {};
    for (const demandId of Object.keys(refusals)) if (!current.has(demandId)) delete refusals[demandId];
    for (const [demandId, demand] of current) {
      const lane = nameLane(demand);
      const reason = sitOut(lane, [...current.values()]);
      const post = posts.get(lane);
      if (reason !== undefined) forNow[demandId] = reason;
      else if (post) post.lastWanted = Date.now();
      else if (!(demandId in refusals)) void takeUp(demandId, demand, lane);
    }
    const offers: Presence["offers"] = {};
    for (const [lane, { station, lastWanted }] of posts) {
      if (station?.isIdle() && Date.now() - lastWanted > IDLE_MS) leave(lane);
      else if (station) offers[lane] = station.offer;
    }
    await workers.post(id, { name, offers, refusals: { ...forNow, ...refusals } });
  };

  const goRound = async (): Promise<void> => {
    let lastTrouble: string | undefined;
    while (!stopping.signal.aborted) {
      const trouble = await followDemands().then(() => undefined, troubleIn);
      if (trouble && trouble !== lastTrouble && !stopping.signal.aborted)
        warn(`Trouble with Redis: ${trouble}`);
      lastTrouble = trouble;
      await pause(ROUND_MS, stopping.signal);
    }
  };
  void goRound();

  let isConnected = true;
  redis.on("ready", () => {
    isConnected = true;
  });
  redis.on("reconnecting", () => {
    if (isConnected) warn(`Lost the queue ${shownAddress(url)}. Waiting for it to come back.`);
    isConnected = false;
  });

  return {
    name,
    answered: () => tally.answered,
    async close() {
      stopping.abort();
      for (const lane of posts.keys()) leave(lane);
      // Jobs in hand may take minutes. They are waited for as long as there is a Redis to store their answers.
      await Promise.race([Promise.all([briefly(workers.remove(id)), ...closings]), untilAway(redis)]);
      redis.disconnect();
    },
  };
}

/** Another version could give other results. */
function checkVersion({ format_version, assize_version }: Demand): void {
  if (format_version !== FORMAT_VERSION || assize_version !== packageVersion())
    throw new AssizeError(
      `The run has Assize ${assize_version}, and the worker ${packageVersion()}. Install the same version on both.`,
    );
}
