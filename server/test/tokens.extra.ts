// Signing in and managing tokens, in each browser, behind nginx with TLS.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { BROWSERS } from "../../test/support/browser.ts";
import { sandbox } from "../../test/support/cli.ts";
import { startCluster } from "./cluster.ts";
import { documentOf } from "./documents.ts";
import { visit } from "./visitor.ts";

const team = await startCluster();
const folder = mkdtempSync(join(tmpdir(), "agent-checkup-proxy-"));
const certificate = join(folder, "cert.pem");
const request =
  "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
execFileSync("openssl", [...request.split(" "), "-keyout", "key.pem", "-out", certificate], {
  cwd: folder,
  stdio: "ignore",
});
const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
await once(probe.close(), "close");

const guide = readFileSync(join(import.meta.dirname, "../../docs/team-server.md"), "utf8");
const location = /```nginx\n(.*?)```/s.exec(guide)[1].replace("http://127.0.0.1:7340", team.url());
const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
  (name) => `${name}_temp_path ${name};`,
);
writeFileSync(
  join(folder, "nginx.conf"),
  `daemon off; master_process off; pid pid; error_log stderr; events {}
   http { access_log off; ${paths.join(" ")}
     server { listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; ${location} } }`,
);
const nginx = spawn("/usr/sbin/nginx", ["-p", folder, "-c", "nginx.conf"], { stdio: "inherit" });
afterAll(async () => {
  nginx.kill();
  await team.stop();
  rmSync(folder, { recursive: true });
});
const address = `https://127.0.0.1:${port}`;

test("the proxy starts", async () => {
  const reach = async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect").finally(() => socket.destroy());
    return true;
  };
  await expect.poll(reach, { timeout: 20_000 }).toBe(true);
});

describe.each(BROWSERS)("in %s", (browser) => {
  test("signing in leads to the page that was asked for, with a secure cookie", async () => {
    const { page, follow, go } = await visit(browser, `${address}/fleet/search?q=notes%40acme`, team.admin);
    expect(page.url()).toBe(`${address}/fleet/search?q=notes%40acme`);
    expect(await page.browserContext().cookies()).toMatchObject([
      { name: "__Host-agent-checkup-session", secure: true },
    ]);
    await follow("Sign out");
    await go("/fleet");
    expect(page.url()).toContain("/sign-in");
  });

  test("a person's token gets an account, steps that work, and is revoked only when confirmed", async () => {
    const { page, look, follow, fill, column, text, value } = await visit(
      browser,
      `${address}/tokens`,
      team.admin,
      "phone",
    );
    await fill("[name=name]", `<${browser}>`);
    await fill("[name=account]", "typed");
    await follow("Create token");
    expect([await text("[role=alert]"), await value("name"), await value("account")]).toEqual([
      expect.stringContaining("name: must be"),
      `<${browser}>`,
      "typed",
    ]);
    await fill("[name=name]", browser);
    await fill("[name=account]", "");
    await follow("Create token");
    await look("token-made");
    const token = await text("#token");
    const box = sandbox({ "~/.claude/CLAUDE.md": "Be brief.\n" });
    execFileSync("sh", ["-c", await text("#steps pre")], { env: box.env, input: token });
    const env = { AGENT_CHECKUP_HOME: box.path("~/.config/agent-checkup"), NODE_EXTRA_CA_CERTS: certificate };
    expect(await box.run(["--send"], { env })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(address),
    });

    await page.reload();
    expect(await text()).not.toContain(token);
    expect((await column("Account")).filter((name) => name.startsWith(browser))).toEqual([browser]);
    await follow(`Revoke ${browser}`);
    await follow("Keep it");
    expect((await team.upload(token, documentOf("kept"))).status).toBe(200);
    await follow(`Revoke ${browser}`);
    await follow("Revoke it");
    expect((await team.upload(token, documentOf("kept"))).status).toBe(401);

    await follow("Accounts");
    await fill("[name=name]", browser);
    await follow("Delete account");
    expect(await column("Account")).toEqual(["admin"]);
  });
});
