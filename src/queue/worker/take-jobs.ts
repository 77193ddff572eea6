/** A worker's end of the queue: it reads what runs need, says what it can do, and keeps a station for each such lane. */
import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { AssizeError, messageOf } from "../../base/errors.js";
import { packageVersion } from "../../base/paths.js";
import { pause } from "../../models/throttle.js";
import { shownAddress } from "../address.js";
import { demandBoard, workerBoard } from "../board.js";
import { briefly, connect } from "../connection.js";
import { type Demand, FORMAT_VERSION, laneOf, type Presence } from "../protocol.js";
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
  const [id, name] = [randomUUID(), `${hostname()}:${process.pid}`];
  const [demands, workers] = [demandBoard(redis), workerBoard(redis)];
  const posts = new Map<string, Post>();
  const refusals: Presence["refusals"] = {};
  const stopping = new AbortController();
  const closed = new AbortController();
  const tally = { answered: 0 };

  const takeUp = async (demandId: string, demand: Demand, lane: string, post: Post): Promise<void> => {
    const warnings = new Set<string>();
    try {
      checkVersion(demand);
      const handler = await open(demand.need, (message) => void warnings.add(message));
      if (stopping.signal.aborted) return await handler.close();
      post.station = openStation(redis, lane, handler, { name, warnings, tally });
    } catch (error) {
      posts.delete(lane);
      refusals[demandId] = messageOf(error);
      if (!stopping.signal.aborted) warn(`Leaving some jobs to other workers. ${messageOf(error)}`);
    }
  };

  const followDemands = async (): Promise<void> => {
    const current = await demands.read();
    for (const demandId of Object.keys(refusals)) if (!current.has(demandId)) delete refusals[demandId];
    for (const [demandId, demand] of current) {
      if (demandId in refusals) continue;
      const lane = laneOf(demand);
      const known = posts.get(lane);
      const post = Object.assign(known ?? {}, { lastWanted: Date.now() });
      posts.set(lane, post);
      if (!known) void takeUp(demandId, demand, lane, post);
    }
    for (const [lane, { station, lastWanted }] of posts)
      if (station?.isIdle() && Date.now() - lastWanted > IDLE_MS) {
        posts.delete(lane);
        station.close().catch((error) => warn(messageOf(error)));
      }
    const offers = [...posts].flatMap(([lane, { station }]) =>
      station ? [[lane, station.offer] as const] : [],
    );
    if (!stopping.signal.aborted)
      await workers.post(id, { name, offers: Object.fromEntries(offers), refusals });
  };

  const stations = (): Station[] => [...posts.values()].flatMap(({ station }) => station ?? []);
  const goRound = async (): Promise<void> => {
    let lastTrouble: string | undefined;
    while (!closed.signal.aborted) {
      const chores = stations().map((station) => station.renewHolds());
      if (!stopping.signal.aborted) chores.push(followDemands());
      const trouble = await Promise.all(chores).then(() => undefined, messageOf);
      if (trouble && trouble !== lastTrouble && !closed.signal.aborted) warn(`Redis says: ${trouble}`);
      lastTrouble = trouble;
      await pause(ROUND_MS, closed.signal);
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
      await Promise.all([briefly(workers.remove(id)), ...stations().map((station) => station.close())]);
      closed.abort();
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
