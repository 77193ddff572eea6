export { signatures } from "../javascript/signatures.js";
