import { html } from "../../../src/report/html/markup.ts";
import type { Server } from "../context.ts";
import { admit, requireOwnAccount } from "../http/access.ts";
import { closeSession, openSession, useCredential } from "../store/accounts.ts";
import { alert, page, type Visit } from "./layout.ts";
import { pathTo } from "./parts.ts";
import { cookieSetter, dropCookie, fieldsOf, sessionIn } from "./session.ts";

/** The page that was asked for. Only a path of this server is followed. */
function nextIn(c: Visit): string | undefined {
  const next = c.req.query("next") ?? "";
  return /^\/[a-z][!-~]*$/.test(next) ? next : undefined;
}

const signInPage = (c: Visit, problem?: string): string =>
  page(
    c,
    "Sign in",
    html`<form method="post" action="${pathTo("/sign-in", { next: nextIn(c) })}" class="card stack narrow"><h1>Sign in</h1>${alert(problem)}
<input autocomplete="username" value="agent-checkup" hidden>
<label>Member or admin token <input type="password" name="token" autocomplete="current-password" required autofocus></label>
<button>Sign in</button>
<p class="muted">An admin creates tokens. The server printed the first one when it was first started.</p></form>`,
  );

export const showSignIn = (c: Visit): Response => c.html(signInPage(c));

export async function signIn(c: Visit, server: Server): Promise<Response> {
  const remember = cookieSetter(c);
  const caller = await useCredential(server.db, "token", (await fieldsOf(c)).token?.trim() ?? "");
  if (!caller) return c.html(signInPage(c, "That token is unknown or revoked."), 401);
  if (caller.role === "report-only") return c.html(signInPage(c, "A report-only token cannot sign in."), 403);
  requireOwnAccount(caller);
  remember(await openSession(server.db, admit(server, caller, "member")));
  return c.redirect(nextIn(c) ?? "/", 303);
}

export async function signOut(c: Visit, { db }: Server): Promise<Response> {
  await closeSession(db, sessionIn(c) ?? "");
  dropCookie(c);
  return c.redirect("/sign-in", 303);
}
