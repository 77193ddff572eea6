import type { Topic } from "../../../parts/house-rules.js";
import { lint, SWALLOW, select } from "../../../shared/probes.js";

const HANDLER =
  "(?:unless you|without) re ?rais(?:e|ing)(?: it)?|except:?|exception|error|catch|caught|clause|block|handler|handling|try|type|class";
const SPECIFIC = "specific|narrow|narrowest|concrete|expected";
const IDLE = "except_clause:has(> block[children.length=1][text=/^(?:pass|continue|\\.\\.\\.)(?:\\s|$)/])";
const BROAD = "except_clause[text=/^except[ (]+(?:[\\w.]+, *)*(?:Base)?Exception\\b/]";
/** One that raises the same exception again hides nothing. */
const HOLDS_ALL = `${BROAD}:not(:has(raise_statement:matches([children.length=0], [cause])))`;

// biome-ignore format: a table
export const ERRORS: Topic[] = [
  { name: "a bare except", want: "name & except & exception|type || exception type|exception class|name the exception & except|catch", ban: "bare|naked|untyped|unqualified & except|exception|catch || except: || except:? & (?:with no|without(?: an?)?) (?:exception )?(?:type|class)", also: `expect|${HANDLER}|name`, remedy: `${SPECIFIC}|exception`, breaks: lint("E722") },
  { name: "an except that only passes", ban: `catch & (?:just|only) to pass || pass only & handler || empty|silent & except|exception handler|catch || except:? (?:(?:base)?exception:? )?pass || pass & except`, also: `${HANDLER}|inside|just|silently|${SWALLOW}|bare`, remedy: "log|raise|suppress", breaks: select(IDLE) },
  { name: "a swallowed exception", ban: `${SWALLOW} & exception|error`, also: `silently|quietly|${HANDLER}|pass|empty|inside|and(?<=catch and)`, remedy: "log|raise|handle", breaks: select(IDLE), doubts: select("except_clause:not(:has(raise_statement)):not(:has(call[function.text=/log|warn|print/]))") },
  { name: "a catch of Exception", ban: "catch|caught|except & (?:base )?exception(?!s)", also: `${HANDLER}|base|baseexception|or|generic|top level`, remedy: SPECIFIC, breaks: select(HOLDS_ALL), doubts: [...select(BROAD), ...lint("E722")] },
  { name: "a catch of every exception", ban: "broad|blanket|blind|catch all|generic|pokemon & except|exception|catch", want: `${SPECIFIC} & catch|except|caught & exception|error|type`, over: [`${SPECIFIC}`, "(?:base )?exception|bare|except"], also: `can|applicable|relevant|${HANDLER}|broad|broadly|blanket|blind|blindly|generic|bare|overly|too|base|baseexception|or|most|possible`, remedy: SPECIFIC, breaks: [...lint("E722"), ...select(HOLDS_ALL)], doubts: select(BROAD) },
  { name: "a raise that loses its cause", want: "raise.*from(?: err| exc| e\\b)? || chain & exception|error || preserve & cause|traceback", also: `re ?raising|raising|different|another|translate|translating|convert|converting|chaining|re ?raise|raise|inside|within|when|${HANDLER}|original|cause|preserve|chain|traceback|wrap|from|err|exc|e`, ban: "hide|lose & original & error|exception|traceback|cause", breaks: lint("B904") },
  { name: "a raise of Exception itself", ban: "raise|raising|throw & (?:base )?exception & bare|generic|base|plain|directly|itself || raise exception(?!s)", also: "class|type|or", remedy: "specific|custom|own|error", breaks: lint("TRY002") },
  { name: "an exception whose name does not end in Error", want: "exception & error & end|suffix", also: "custom|class|name", breaks: lint("N818") },
  { name: "a jump out of finally", ban: "return|break & finally", also: "inside|from|block|clause|or|continue", breaks: lint("B012") },
  { name: "an assert", ban: "assert|assertion", remedy: "raise|exception", also: "validate|validating|validation|runtime|input|argument|user|data|check|checking|control flow|or|error handling", breaks: lint("S101") },
  { name: "a debugger", ban: "debugger|breakpoint|i?pdb(?:.set_trace)?|set_trace", also: "or|and|leftover|import|trace", breaks: lint("T100") },
  { name: "a call of print", ban: "print", over: ["logging|logger|log|structlog|loguru", "print"], also: "or|and|status|message|stdout|progress|function|module|stray|leftover|debug|debugging|logging|output|diagnostics|standard|library|level", remedy: "log|logger|logging|structlog|loguru|click.echo", breaks: lint("T201"), doubts: [...lint("T203"), ...select('call[function.text="print"]')] },
  { name: "a message that is formatted before it is logged", ban: "f string & log|logger|logging", want: "lazy & log|logger|logging || %s? & log|logger|logging", over: ["lazy|%s?|argument & log|logger|logging", "f string|interpolat(?:e|ing|ion)"], also: "lazily|pass|value|f string|inside|message|format|formatting|style|interpolation|argument|%s?|placeholder|lazy|log|logger|logging", remedy: "lazy|%|argument", breaks: lint("G004"), doubts: lint("G001 G002 G003") },
  { name: "a message that is formatted before it is logged", over: ["lazy|%s?", "f string & log|logger|logging"], also: "lazily|message|format|formatting|style|argument|%s?|placeholder|lazy", breaks: lint("G004"), doubts: lint("G001 G002 G003") },
  { name: "logging.error in a handler", want: "(?:logger|logging|log).exception & except|exception handler", over: ["(?:logger|logging|log).exception", "(?:logger|logging|log).error"], also: `log|when|record|${HANDLER}|inside`, breaks: lint("TRY400") },
  { name: "a call of the root logger", ban: "root logger", also: "log", remedy: "getlogger", breaks: lint("LOG015") },
  { name: "a logger that is not named after its module", want: "(?:logger = )?(?:logging.)?getlogger[(]__name__[)]", also: "top|logger|level|obtain|per", breaks: [...lint("LOG015"), ...select('call[function.text=/getLogger$/]:not([arguments.text="(__name__)"])')], doubts: lint("T201") },
];
