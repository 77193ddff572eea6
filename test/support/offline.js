// For `node --import`. promptfoo reports that its telemetry is off, and no test may reach the network.
import { Socket } from "node:net";

/** All that may be reached: this port of 127.0.0.1, where a benchmark has its stub. */
const { STUB_PORT } = process.env;
const isStub = (host, port) => Boolean(STUB_PORT) && host === "127.0.0.1" && String(port) === STUB_PORT;
const { connect } = Socket.prototype;
const { fetch } = globalThis;

Socket.prototype.connect = function refuse(...args) {
  const [options] = args.flat();
  if (isStub(options?.host, options?.port)) return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error("This test is offline.")));
  return this;
};
globalThis.fetch = async (request, init) => {
  const { hostname, port } = new URL(request.url ?? request);
  if (!isStub(hostname, port)) throw new Error("This test is offline.");
  return fetch(request, init);
};
