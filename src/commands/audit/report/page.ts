export { auditReport as auditPage } from "./blocks.js";
