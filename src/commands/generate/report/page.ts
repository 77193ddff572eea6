export { generateReport as generatePage } from "./blocks.js";
