/** A page from elsewhere can reach loopback, directly or under a name of its own that it points here. */
import type { Context, MiddlewareHandler } from "hono";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export function namesLoopback(context: Context): boolean {
  return LOOPBACK_HOST.test(context.req.header("host") ?? "");
}

export function isFromOtherOrigin(context: Context): boolean {
  const { host, origin } = context.req.header();
  return origin !== undefined && origin !== `http://${host}`;
}

/** Browsers ask before they send JSON to another origin, and are never told yes. */
export function isPlainPost(context: Context): boolean {
  return context.req.method === "POST" && !context.req.header("content-type")?.startsWith("application/json");
}

export function keepFromOtherPages(context: Context): void {
  context.header("cache-control", "no-store");
  context.header("x-content-type-options", "nosniff");
  context.header("x-frame-options", "DENY");
  context.header("cross-origin-resource-policy", "same-origin");
}

export const ownPagesOnly: MiddlewareHandler = async (context, next) => {
  if (!namesLoopback(context) || isFromOtherOrigin(context) || isPlainPost(context))
    return context.text("Only this server's own pages may use it, at a loopback address.", 403);
  keepFromOtherPages(context);
  await next();
};
