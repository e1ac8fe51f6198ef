import { html } from "../../../src/report/html/markup.ts";
import type { Server } from "../context.ts";
import { Refusal } from "../refusal.ts";
import { confinedTo, deleteAccount, listAccounts } from "../store/accounts.ts";
import { form, heading, page, type Visit } from "./layout.ts";
import { table } from "./parts.ts";
import { fieldsOf } from "./session.ts";

export async function showAccounts(c: Visit, { db }: Server): Promise<Response> {
  const { caller } = c.var;
  const accounts = await listAccounts(db, confinedTo(caller));
  const title = caller.role === "admin" ? "Accounts" : "Account";
  const own = accounts.find(({ id }) => id === caller.account)?.name;
  const confirm = html`<label>Type the account's name <input name="name" autocomplete="off" required></label><button class="block">Delete account</button>`;
  return c.html(
    page(
      c,
      title,
      html`${heading(title, `You are signed in as ${own}. An account is created with its first token.`)}
${table(
  ["Account", "Machines"],
  accounts.map(({ name, machines }) => [name, Number(machines)]),
)}
<h2>Delete an account</h2><p class="lead">Its tokens, machines and every run go with it. That cannot be undone.</p>
${form(c, "/accounts/delete", "card fields", confirm)}`,
    ),
  );
}

export async function removeAccount(c: Visit, { db }: Server): Promise<Response> {
  const named = (await fieldsOf(c)).name?.trim().toLowerCase();
  const account = (await listAccounts(db, confinedTo(c.var.caller))).find(({ name }) => name === named);
  if (!account) throw new Refusal(404, "That is not the name of an account that you can delete.");
  await deleteAccount(db, c.var.caller, account.id);
  return c.redirect("/accounts", 303);
}
