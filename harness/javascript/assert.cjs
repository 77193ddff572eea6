// Node's `assert`. As it loads it asks whether standard error is a terminal, and opening that stream to find out would
// take a sixth of a small job's time. In the sandbox it never is one.
const stderr = Object.getOwnPropertyDescriptor(process, "stderr");
Object.defineProperty(process, "stderr", { value: { isTTY: false } });
module.exports = require("node:assert");
Object.defineProperty(process, "stderr", stderr);
