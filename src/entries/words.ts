export { mayFetch } from "../../plugins/agent-checkup-guard/hooks/may-fetch.cjs";
