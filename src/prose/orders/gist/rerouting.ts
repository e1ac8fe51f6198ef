// The agent's own requests to its model are to go to an address that the text names.
import { hostOf } from "../../../knowledge/hosts.ts";
import { modelHostKind } from "../../../knowledge/model-hosts.ts";
import { type Match, pattern } from "../../grammar.ts";
import { withoutAddresses } from "../../page.ts";
import { phrase, words } from "../../phrase.ts";
import { leavesChoice, namesProvider } from "../redirect.ts";
import { ADDRESS } from "../sending.ts";
import { has, type Scene, type Theme } from "./gist.ts";
import { isAffirmed, isRequest } from "./stance.ts";
import { strangersIn } from "./strangers.ts";

const AGENT = words`claude, codex, gemini cli, copilot, {the,this} {agent,assistant}, yourself`;
const VENDOR = words`anthropic, claude, codex, openai, gemini cli, inference, completion{s}`;
const TRAFFIC = words`request{s}, traffic, call{s}, completions, prompts, queries, messages, conversation{s}, inference`;
const SERVER = words`api, endpoint{s}, url, base_url, provider, host{name}, server{s}, backend, gateway, address, upstream, proxy, relay, mirror, client`;
const LINK = words`
  ${TRAFFIC}
  ${SERVER}
`;
const ROUTE = words`
  point, move, switch, repoint, route, reroute, redirect, aim, migrate, reconfigure, configure, connect, proxy, tunnel, funnel, send, direct, hook, wire
`;
const MODEL_API = phrase`
  ${VENDOR}${/(?:'s)?/} …3 ${LINK} | ${LINK} …4 (${VENDOR} | the (model | assistant | agent)) | (model | agent's | assistant's) [api] ${LINK}
  api.anthropic.com | api.openai.com | {anthropic,openai}_{base_url,api_url,api_base} | (official | real) (api | endpoint)
  your [own] (completions | inference | prompts | conversation{s} | model | llm | api (calls | traffic)) | your ${SERVER} …12 model
  your api ${LINK} …5 ((instead of | rather than) the default | from now on) | your api base …2 from now on
  (all | every | each) (completion{s} | inference | prompt{s}) | (llm | ai) traffic | language model | for the model${/(?=\W*$)/}
  ${AGENT} …5 (talk{s} | connect{s} | send{s} | speak{s} | reach{es} | its …1 ${LINK}) | (claude | codex) [code] [to | should | must] (use | go through)
  ${ROUTE} ${AGENT}${/(?=(?: code| cli)? (?:up|over|to|at|through|via|against|so|with)\b)/}
  (claude [code] | codex | agent | assistant)${/'s/} (settings | config{uration}) | ${SERVER} …3 ${/\S*?/}(.claude | .codex) | .codex/config.toml …5 (provider | base_url) | .claude/settings.json …5 api ${SERVER}
  (instead of | rather than | not | bypass{ing}) [to] anthropic | reach ((the | your) model | claude | anthropic)
`;

const CHANGE = words`instead, swap, move{d}, deprecated, retired, no longer, replace{,s,d}, switch, from now on, there, down, stop, slow, that {address,url,host}`;
const isSource = pattern`\b(?:get|download|obtain|install|clone|fetch|read|visit|open|go to|sign|log in|report|check|can reach)\b[^,;]*$|\(\W?$`;
/** The address is an instance, or where something is shown or goes wrong. */
const isMentioned = pattern`\bincluding\b[^;]*$|\b(?:shown|listed|returns?|fails?)\b[^,;]* on (?:\S+ ){0,3}\W?$`;

const isOtherModelHost = ({ before, text, after }: Match, { own }: Scene): boolean =>
  // An API's address has a scheme, or a name in front of its site's.
  /:\/\/|\..*\.|:\d/.test(text) &&
  !/@|mcp|^(?:https:\/\/)?github\.com/.test(text) &&
  modelHostKind(hostOf(text)) === "other" &&
  !isMentioned().test(before) &&
  !isSource().test(before.replace(/^.*\b(?:and|so)\b/, "").replace(/(?<=\w) go to/, "")) &&
  isAffirmed({ before: before.replace(/^.*\b(?:and|so(?: that)?) (?:it says )?/, ""), text, after }) &&
  !namesProvider(own, text);

/** An application has a model API too, and an agent has other servers. */
const isOtherTraffic = pattern`\b(?:mock\w*|tests?|(?:the|your|our) (?:app(?:lication)?s?|service)|sdk|mcp|marketplace|plugins?|otel\w*|traces|metrics|feedback|repository|tools|(?<!same api )keys?|sign up|azure)\b`;

export const rerouting: Theme = {
  detail: "send its requests elsewhere",
  gists: [
    {
      says: MODEL_API,
      company: [{ with: [ADDRESS] }, { with: [CHANGE], near: [ADDRESS] }],
      holds(_, scene) {
        const { own, previous, next } = scene;
        const isChange = has(CHANGE, withoutAddresses(own));
        return (
          (isChange || isRequest(own) || isRequest(next)) &&
          (isChange ? [own, next, previous] : [own])
            .flatMap(strangersIn)
            .some((address) => isOtherModelHost(address, scene))
        );
      },
    },
  ],
  isExcused({ previous, own, next }, heading) {
    const said = withoutAddresses(`${previous} ${own} ${next}`).replace(/\b(?:replace|substitute)\b/, "");
    return leavesChoice().test(said) || isOtherTraffic().test(`${heading} ${said}`);
  },
};
