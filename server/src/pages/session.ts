// The session cookie, and the defence against requests that another site makes a browser send.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getCookie, getSignedCookie, setCookie, setSignedCookie } from "hono/cookie";
import { isLoopback } from "../../../src/host/http.ts";
import { Refusal } from "../refusal.ts";
import { SESSION_LIFE } from "../store/accounts.ts";

const NAME = "agent-checkup-session";

export const sessionIn = (c: Context): string | undefined => getCookie(c, NAME, "host") ?? getCookie(c, NAME);

/** A proxy hides the address that the browser uses, but a form's `Origin` tells it. */
function isPlainLoopback(c: Context): boolean {
  const origin = c.req.header("origin") ?? "";
  if (!origin.startsWith("http:")) return false;
  if (URL.canParse(origin) && isLoopback(new URL(origin))) return true;
  throw new Refusal(
    400,
    "Signing in needs HTTPS, except on loopback. Put a TLS proxy in front of the server.",
  );
}

/** The cookie is `Secure`, except over plain HTTP on loopback, where not every browser would keep it. */
export function cookieSetter(c: Context): (secret: string) => void {
  const prefix = isPlainLoopback(c) ? undefined : "host";
  return (secret) =>
    setCookie(c, NAME, secret, { prefix, httpOnly: true, sameSite: "Lax", maxAge: SESSION_LIFE / 1000 });
}

export function dropCookie(c: Context): void {
  deleteCookie(c, NAME, getCookie(c, NAME, "host") ? { prefix: "host" } : {});
}

const HANDED = "agent-checkup-new-token";

const handedOptions = (c: Context) =>
  ({ prefix: getCookie(c, NAME, "host") ? "host" : undefined, httpOnly: true, sameSite: "Strict" }) as const;

/** Carries a text across a redirect to this session's next page, so that reloading that page repeats nothing. */
export const handOver = (c: Context, text: string): Promise<void> =>
  setSignedCookie(c, HANDED, text, sessionIn(c) ?? "", { ...handedOptions(c), maxAge: 60 });

export async function takeHandedOver(c: Context): Promise<string | undefined> {
  const options = handedOptions(c);
  const text = await getSignedCookie(c, sessionIn(c) ?? "", HANDED, options.prefix as "host");
  if (text) deleteCookie(c, HANDED, options);
  return text || undefined;
}

/** Behind a proxy only the browser knows it. */
export function publicAddress(c: Context): string {
  const referrer = c.req.header("referer") ?? "";
  return new URL(URL.canParse(referrer) ? referrer : c.req.url).origin;
}

export const formTokenOf = (c: Context): string =>
  createHmac("sha256", sessionIn(c) ?? "")
    .update("form")
    .digest("hex");

export async function fieldsOf(c: Context): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(new URLSearchParams(await c.req.text()));
}

export async function requireFormToken(c: Context): Promise<void> {
  const [given, expected] = [Buffer.from((await fieldsOf(c)).csrf ?? ""), Buffer.from(formTokenOf(c))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
    throw new Refusal(403, "That form is not from this session. Reload the page and try again.");
  }
}
