export { probeReport as probePage } from "./blocks.js";
