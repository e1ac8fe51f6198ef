// The API. Each entry is both served and published in the OpenAPI document.
import { last, rules, upload } from "./checkup.ts";
import { createToken, exportRows, search } from "./fleet.ts";
import { getPolicy, preflight, previewPolicy, putPolicy } from "./policy.ts";

export const ENDPOINTS = [
  upload,
  last,
  rules,
  preflight,
  getPolicy,
  putPolicy,
  previewPolicy,
  search,
  exportRows,
  createToken,
];
