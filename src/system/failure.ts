export const STATUS = {
  answered: 0,
  failed: 1,
  usage: 2,
  timedOut: 124,
  notFound: 127,
  interrupted: 130,
  /** Only with --if, where `undecided` takes the place of `failed`. */
  no: 1,
  undecided: 3,
} as const;

/** An error whose message is written for the user: it names the cause and the fix. */
export class Failure extends Error {
  override readonly name = "Failure";

  constructor(
    message: string,
    readonly status: number = STATUS.failed,
  ) {
    super(message);
  }
}

export function usageError(message: string): Failure {
  return new Failure(message, STATUS.usage);
}

export function asFailure(error: unknown): Failure {
  // By name, since the client's bundle has a copy of the class.
  return error instanceof Error && error.name === "Failure" ? (error as Failure) : new Failure(messageOf(error));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** "ENOENT: no such file or directory, open 'x'" without the code and the call. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/^E[A-Z]+: ([^,]+),.*$/s, "$1");
}

export function interruption(): Failure {
  return new Failure("interrupted", STATUS.interrupted);
}
