/** A request that is not served. The message says why and what to do, and never repeats a value. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 412 | 413 | 415 | 429 | 507,
    message: string,
  ) {
    super(message);
  }
}
