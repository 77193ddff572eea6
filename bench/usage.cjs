// Preloaded into a measured process, to report what it used as it exits.
process.on("exit", () =>
  require("node:fs").writeFileSync(process.env.USAGE_FILE, JSON.stringify(process.resourceUsage())),
);
