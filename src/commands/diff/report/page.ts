export { diffReport as diffPage } from "./blocks.js";
