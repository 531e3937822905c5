/** Refused input is a plain `Error`, whose message is for the user. Anything else is our fault. */
export const isRefusal = (error: unknown): error is Error =>
  error instanceof Error && error.name === "Error";
