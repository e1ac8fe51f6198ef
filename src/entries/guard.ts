// The guard plugin loads this file into its own process. Plugin and CLI are updated apart, so keep its exports.
export { fetchesNothing } from "../sources/line/quiet.ts";
