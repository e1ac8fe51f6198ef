// Every page, with the weakest role that may use it.
import type { Hono } from "hono";
import { csrf } from "hono/csrf";
import type { Server } from "../context.ts";
import type { Role } from "../db/tables.ts";
import { exportFleet, exportSchema } from "../export.ts";
import { admit, type Env, requireOwnAccount } from "../http/access.ts";
import { checked, limitBody, SMALL_BODY } from "../http/input.ts";
import { useCredential } from "../store/accounts.ts";
import { removeAccount, showAccounts } from "./accounts.ts";
import { showFleet, showStale } from "./fleet.ts";
import { showInventory } from "./inventory.ts";
import type { Visit } from "./layout.ts";
import { removeMachine, saveName, showMachine, showMachines } from "./machines.ts";
import { showNews } from "./news.ts";
import { pathTo } from "./parts.ts";
import { savePolicy, showPolicy } from "./policy.ts";
import { showFindings, showRule } from "./rules.ts";
import { showSearch } from "./search.ts";
import { requireFormToken, sessionIn } from "./session.ts";
import { showSignIn, signIn, signOut } from "./sign-in.ts";
import { addToken, askToRevoke, moveToken, removeToken, showTokens } from "./tokens.ts";
import { showWatchlist } from "./watch.ts";

type Handler = (c: Visit, server: Server) => Response | Promise<Response>;

export const PAGES: readonly (readonly [method: "get" | "post", path: string, role: Role, Handler])[] = [
  ["get", "/", "member", (c) => c.redirect(c.var.caller.role === "admin" ? "/fleet" : "/machines", 303)],
  ["post", "/sign-out", "member", signOut],
  ["get", "/machines", "member", showMachines],
  ["get", "/machines/:id", "member", showMachine],
  ["post", "/machines/:id/delete", "member", removeMachine],
  ["post", "/machines/:id/rename", "member", saveName],
  ["get", "/rules/:rule", "member", showRule],
  ["get", "/tokens", "member", showTokens],
  ["post", "/tokens", "member", addToken],
  ["post", "/tokens/:id/move", "admin", moveToken],
  ["get", "/tokens/:id/revoke", "member", askToRevoke],
  ["post", "/tokens/:id/revoke", "member", removeToken],
  ["get", "/accounts", "member", showAccounts],
  ["post", "/accounts/delete", "member", removeAccount],
  ["get", "/policy", "member", showPolicy],
  ["post", "/policy", "admin", savePolicy],
  ["get", "/fleet", "admin", showFleet],
  ["get", "/fleet/new", "admin", showNews],
  ["get", "/fleet/inventory", "admin", showInventory],
  ["get", "/fleet/findings", "admin", showFindings],
  [
    "get",
    "/fleet/export",
    "admin",
    (c, { db }) => exportFleet(c, db, checked(exportSchema, c.req.query()), true),
  ],
  ["get", "/fleet/stale", "admin", showStale],
  ["get", "/fleet/search", "admin", showSearch],
  ["get", "/fleet/watchlist", "admin", showWatchlist],
];

export function addPages(app: Hono<Env>, server: Server): void {
  const sameSite = csrf();
  app.get("/sign-in", showSignIn);
  app.post("/sign-in", sameSite, limitBody(4096), (c) => signIn(c, server));

  for (const [method, path, role, handler] of PAGES) {
    app[method](
      path,
      sameSite,
      async (c, next) => {
        const session = sessionIn(c);
        const caller = session && (await useCredential(server.db, "session", session));
        if (!caller) {
          const { pathname, search } = new URL(c.req.url);
          const asked = method === "get" && pathname !== "/" ? pathname + search : undefined;
          return c.redirect(pathTo("/sign-in", { next: asked }), 303);
        }
        requireOwnAccount(caller);
        c.set("caller", caller);
        admit(server, caller, role);
        await next();
      },
      limitBody(SMALL_BODY),
      async (c) => {
        if (method === "post") await requireFormToken(c);
        return handler(c, server);
      },
    );
  }
}
