// The frame of every page. No page has a script.
import { hash } from "node:crypto";
import type { Context } from "hono";
import { raw } from "hono/html";
import { html, type Markup } from "../../../src/report/html/markup.ts";
import type { Env } from "../http/access.ts";
import { formTokenOf } from "./session.ts";
import { STYLES } from "./styles.ts";

export type Visit = Context<Env>;

export const CONTENT_POLICY = `default-src 'none'; style-src 'sha256-${hash("sha256", STYLES, "base64")}'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'`;

/** `action` is a path of this server, built from checked ids only. */
export const form = (c: Visit, action: string, classes: string, content: Markup): Markup =>
  html`<form method="post" action="${action}" class="${classes}"><input type="hidden" name="csrf" value="${formTokenOf(c)}">${content}</form>`;

function navigation(c: Visit): Markup {
  const links = [
    ...(c.var.caller.role === "admin"
      ? [
          ["/fleet", "Fleet"],
          ["/fleet/new", "New"],
          ["/fleet/inventory", "Inventory"],
          ["/fleet/findings", "Findings"],
        ]
      : []),
    ["/machines", "My machines"],
    ["/policy", "Policy"],
    ["/tokens", "Tokens"],
    ["/accounts", c.var.caller.role === "admin" ? "Accounts" : "Account"],
  ];
  return html`<nav aria-label="Pages">${links.map(
    ([path, label]) =>
      html`<a href="${path}"${c.req.path === path && raw(' aria-current="page"')}>${label}</a>`,
  )}${form(c, "/sign-out", "", html`<button class="quiet">Sign out</button>`)}</nav>`;
}

export const page = (c: Visit, title: string, body: Markup): string =>
  html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title} · agent-checkup</title>
<style>${raw(STYLES)}</style>
</head>
<body>
<header class="top"><strong>agent-checkup</strong>${c.var.caller && navigation(c)}</header>
<main>${body}</main>
</body>
</html>
`.toString();

export const heading = (title: string, lead: Markup | string): Markup =>
  html`<h1>${title}</h1><p class="lead">${lead}</p>`;

export const alert = (message: string | undefined): Markup =>
  html`${message !== undefined && html`<p class="notice critical" role="alert">${message}</p>`}`;

export const problemPage = (c: Visit, message: string): string =>
  page(c, "Not done", html`${alert(message)}<p><a href="/">Back to the start</a></p>`);
