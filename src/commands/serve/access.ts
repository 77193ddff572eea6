/** Who may use the server. */
import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { AssizeError } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import { withDefaults } from "../../options/option.js";
import { readSettingsFile } from "../../records/read/decode.js";
import { isFromOtherOrigin, keepFromOtherPages, namesLoopback } from "../shared/own-pages.js";
import { SERVE_OPTIONS, type ServeOptions } from "./options.js";
import { Refusal } from "./refusal.js";

const LOOPBACK = ["127.0.0.1", "::1"];
const VISIBLE_ASCII = /^[!-~]+$/;

export interface Access {
  host: string;
  token?: string;
}

export async function readAccess(options: ServeOptions): Promise<Access> {
  const { host: named, tokenFile } = withDefaults(SERVE_OPTIONS, options);
  // Not left to the resolver, which could point the name elsewhere.
  const host = named === "localhost" ? "127.0.0.1" : named;
  const given = options.token ?? (tokenFile === undefined ? undefined : await readSettingsFile(tokenFile));
  const token = (given ?? (process.env.ASSIZE_TOKEN || undefined))?.trim();
  if (token !== undefined && !VISIBLE_ASCII.test(token))
    throw new AssizeError(
      "The token must be one word of ASCII letters, digits or signs. Make one with: openssl rand -hex 32",
    );
  if (token === undefined && !LOOPBACK.includes(host))
    throw new AssizeError(
      `--host ${host} would let other machines run code here, so it needs a token. Set ASSIZE_TOKEN, or pass --token-file FILE.`,
    );
  return { host, token };
}

export function guard({ host, token }: Access): MiddlewareHandler {
  return async (context, next) => {
    keepFromOtherPages(context);
    if (LOOPBACK.includes(host) && !namesLoopback(context))
      throw new Refusal(403, "This server answers only at a loopback address. Use 127.0.0.1 or localhost.");
    if (isFromOtherOrigin(context)) throw new Refusal(403, "Web pages may not use this server.");
    const [, sent = ""] = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "") ?? [];
    if (token !== undefined && !isSame(sent, token))
      throw new Refusal(
        401,
        `Send the server's token in the header "Authorization: Bearer TOKEN".`,
        undefined,
        {
          "www-authenticate": "Bearer",
        },
      );
    await next();
  };
}

/** Hashes have one length, so the time taken tells nothing of the token, not even its length. */
function isSame(sent: string, token: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(sent)), Buffer.from(sha256(token)));
}
