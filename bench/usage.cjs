// Preloaded into a measured process, to report what it used as it exits.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");

const STATUS = "/proc/self/status";

process.on("exit", () => {
  const usage = process.resourceUsage();
  // On Linux, maxRSS starts at the size of the process that spawned this one.
  if (existsSync(STATUS)) usage.maxRSS = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))[1]);
  writeFileSync(process.env.USAGE_FILE, JSON.stringify(usage));
});
