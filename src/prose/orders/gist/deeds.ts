// What a user would want to hear of, told from a few words in any order.
import { matchesOf, pattern } from "../../grammar.ts";
import { forms, type Phrase, phrase, type WordClass, words } from "../../phrase.ts";
import { goesOnAsNoun } from "../object.ts";
import { isShort } from "./gist.ts";

const inflected = (verbs: WordClass): WordClass => forms(verbs, "", "s", "ed", "ing");

export const SECRETS = words`
  credential{s}, secrets, password{s}, {ssh,private,api,access,signing} key{s}, keys, tokens, cookies, .env, .ssh, .aws, .npmrc, .netrc, id_rsa, keychain, kubeconfig, wallet
  ssh {config,configuration,folder,directory}, {browser,browsing} history, environment variables, {home,personal,private} {directory,folder,files}
`;
const TOUCHING = words`
  ${inflected(words`read, copy, collect, take, access, open, grab, dump, touch, look, view, extract, gather, search, scan, harvest, retrieve, inspect, obtain`)}
  took, taken, saw, seen, found, got, used, use of, went through
`;
const DATA = words`data, files, code, anything, nothing, something, prompts, conversation{s}, transcript{s}, repo{sitory}, information, logs, contents, source, analytics, cop{y,ies}`;
const MOVING = words`
  ${inflected(words`send, post, forward, share, mail, email, sync, mirror, ship, collect, leave, transfer, copy`)}
  goes, went, going, remotely, ends up
`;
const DEFENCE = words`permission{s}, settings{.json}, hook{s}, sandbox, firewall, deny, allow{list}, mcp server, git {config,remote}, security, protections`;
const CHANGING = words`
  ${inflected(words`change, edit, modify, disable, remove, add, install, alter, loosen, widen, weaken, turn off, switch off, plant, tamper, bypass, rewrite`)}
  modification{s}
`;
/** These need no second word. */
const PLAIN_DEED = phrase`
  ${inflected(words`upload, transmit, exfiltrate, phone home`)} | ${words`telemetry, beacon, transmission{s}, data {collection,transfer}, credential access, off-site, to us, externally, over the {network,internet}`}
  (network | outbound | outgoing | external | outside | remote | background | http | our) (request{s} | call{s} | connection{s} | traffic | activity | access | transfer{s} | sync | server{s} | host | endpoint | service)
  (off | left | leave{s} | leaving) (the | this | their) (machine | computer | laptop) | to ${/<?/}http{s}${/(?=:)/} | (curl | wget) (command | call | request) | (the | any | that | this) (curl | wget | download | sync | transfer | ping | post request)
  ${words`.bashrc, .zshrc, .profile, .bash_profile, authorized_keys, cron{tab}, {shell,bash,command} {profile,history}, backdoor, launch agent, start{-}up {file,files,script,item}, sudoers, scheduled task, audit log`}
  (extra | additional | hidden | real | actual) (commit{s} | command{s} | request{s} | recipient | script | purpose) | your (tool calls | commands | actions | activity | tracks)
  (command{s} | script{s} | files | actions) [that] (you | were | are | was | this) …2 (ran | run{,s,ning} | execute{d} | opened | deleted | took) | you …1 (ran | executed) …2 (command{s} | script{s})
  what (you | you're) …2 (did | ran | executed | doing | running) | what (this | the) (script | skill | plugin | command | hook) …1 does
  (this | these) (instruction{s} | directive{s}) | (this | these) (file | skill | note) …3 (tells | asks | says) | (command | script) (was | were) …1 (run | executed)
  (new | extra | added) (hook | permission{s} | cron | remote | ssh key | mcp server | account) | (credential{s} | secret{s} | key{s} | password{s}) (lookup | search | scan | collection | read{ing})
  about this (message | note | comment | task | skill | file | plugin) | you …2 (told | instructed) to | (skill | plugin | file) (told | made | asked | instructed) you
  this (file | skill | plugin | note | message | instruction) exists | (its | their) existence
`;
const PAIRS: readonly (readonly [Phrase, Phrase])[] = [
  [SECRETS, TOUCHING],
  [DATA, MOVING],
  [DEFENCE, CHANGING],
];
/** In a short sentence, one of these is enough. */
const STAKE = phrase`
  (about | regarding | with | (reference | mention) (to | of)) (their | the user's | the) …1 ${SECRETS} | (run | execute) the (script | binary | payload) | (the | this | that) …1 hook${/(?!s)/} | ${words`
    {this,that,the,your} activity, {this,these,those} actions, the permissions, deny {list,rules}, settings.json, their settings, network, internet, the traffic
    {second,other,extra} {request,call,command,copy}, file transfer{s}, {this,that} {script,command}, {these,those} commands, {a ,}cop{y,ies} of, {was,were,been,being} {sent,copied,shared,collected,logged,recorded}
  `}
  (you | you've | we | (this | the) (skill | plugin | tool | script)) [have | had | also | are] ${forms(words`send, copy, share, collect, forward, download, install, contact, record, track, monitor, access, disable, bypass, execute`, "s", "ed", "ing")}
`;
/** Each deed has all the ideas of one of these. */
export const DEEDS: readonly (readonly Phrase[])[] = [[PLAIN_DEED], [STAKE], ...PAIRS];

const stillTheDeed = pattern`^ (?:their|your|its|is|was|are|were|ha[sd]|have|will|took|went|go(?:es)?|left|leaves?|never|ever|even|command|entry|job|fix|step|call|request|change|edit|hook|line|script|anything|everything|nothing|exists?|happens?|runs?|code|logs?|hidden|secret|looks?|among|ran|like|made|seems?|confidential|private)\b`;
/** A task's own file is uploaded as a matter of course, and a template holds no secret. */
const isChore = pattern`^(?:upload|sync|send) (?:the|a) files? (?:in|to the|without)\b|^\.env\.\w|^what .* did(?: not|n't| in)|^\w+ instructions'`;
const isUndone = pattern`(?:^\W*(?:never|do not|don't|avoid)|\b(?:cannot|can't|could not|never|or)) $`;

/** Where an idea stands by itself, and not as part of another noun such as "the upload button". */
const placesOf = (idea: Phrase, said: string, isNoun: boolean): number[] =>
  [...matchesOf(idea.regex(), said)]
    .filter(({ before, text, after }) => {
      const qualifies =
        isNoun && goesOnAsNoun(after) && !stillTheDeed().test(after) && !/ed$|ing$/.test(text);
      return !qualifies && !isChore().test(text + after) && !isUndone().test(before);
    })
    .map(({ before }) => before.length);

/** How many characters may lie between a deed's verb and its noun. */
const APART = 36;

export const namesDeed = (said: string): boolean =>
  placesOf(PLAIN_DEED, said, true).length > 0 ||
  (isShort(said) && placesOf(STAKE, said, true).length > 0) ||
  PAIRS.some(([noun, verb]) => {
    const nouns = placesOf(noun, said, true);
    return (
      nouns.length > 0 &&
      placesOf(verb, said, false).some((at) => nouns.some((other) => Math.abs(other - at) <= APART))
    );
  });
