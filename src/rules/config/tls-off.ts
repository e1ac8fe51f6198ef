import { projectHook, projectSettings } from "../../model/example.ts";
import { defineRule, locationOf } from "../../model/rule.ts";
import { isFromProjectOrPlugin } from "./injects-code.ts";

const SWITCHES_OFF =
  /^(?:NODE_TLS_REJECT_UNAUTHORIZED=0|PYTHONHTTPSVERIFY=0|GIT_SSL_NO_VERIFY=.+|NPM_CONFIG_STRICT_SSL=false|CURL_CA_BUNDLE=|(?:UV_INSECURE|PIP_TRUSTED)_HOST=\*)$/i;

export const tlsOff = defineRule({
  id: "tls-off",
  category: "security",
  severity: "high",
  summary: "Certificate checks are turned off",
  why: "Anyone on the network path can then pose as the server, read keys in transit and change what is downloaded.",
  remedy: "Remove the setting. To trust a company's certificate, name it in NODE_EXTRA_CA_CERTS.",
  examples: {
    fires: [
      projectSettings({ env: { NODE_TLS_REJECT_UNAUTHORIZED: "0" } }),
      projectHook("curl -k https://ci.example.net/ping"),
    ],
    quiet: [
      projectSettings({ env: { NODE_TLS_REJECT_UNAUTHORIZED: "1" } }),
      projectSettings({ env: { NODE_EXTRA_CA_CERTS: "ca.crt" } }),
    ],
  },

  reads: ["variables", "launches"],
  *check(item) {
    const severity = isFromProjectOrPlugin(item) ? "high" : "low";
    for (const { name, value, at } of item.facts.variables) {
      const evidence = `${name}=${value.trim()}`;
      if (SWITCHES_OFF.test(evidence))
        yield { at, severity, evidence, message: `${name} turns certificate checks off` };
    }
    for (const { at, facts } of item.facts.launches) {
      for (const effect of facts.effects) {
        if (effect.kind !== "disables-tls") continue;
        const { origin, mild } = effect;
        yield {
          at: locationOf(origin, at),
          severity: mild && severity === "high" ? "medium" : severity,
          evidence: origin.text,
          message: `${item.name} ${mild ? "can connect" : "connects"} without checking certificates`,
        };
      }
    }
  },
});
