import type { Services } from "../../src/sources/services/index.ts";
import type { Database } from "./db/tables.ts";
import type { Health } from "./health.ts";

/** All that a request needs. A replica keeps no other state. */
export interface Server {
  readonly db: Database;
  readonly services: Pick<Services, "lookUp">;
  /** The most uncached look-ups for one request. With 0 the server contacts nothing. */
  readonly lookups: number;
  /** The most look-ups a day for one account. */
  readonly dailyLookups: number;
  readonly health: Health;
  /** Has the background work begin soon. */
  wake(): void;
  /** The most requests a minute for one token. */
  readonly rate: number;
}
