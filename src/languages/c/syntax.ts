import { type Syntax, words } from "../../syntax/syntax.js";
import { syntax as cpp, KEYWORDS_OF_C } from "../cpp/syntax.js";

export const syntax: Syntax = { ...cpp, keywords: words(`${KEYWORDS_OF_C} restrict`) };
