/** The waits that a test would otherwise have to sit out, in milliseconds. */
export const TIMERS = {
  /** Without a sign of life from claude, until stderr says so. */
  claudeSilence: 20_000,
  /** Without a byte on stdin, until stderr says so. */
  stdinSilence: 3000,
  /** From the first byte on a stdin that stays open, until stderr names --follow. */
  stdinOpen: 5000,
  /** For --follow: the quiet that ends a batch, and the longest that a line of a steady stream waits. */
  followQuiet: 2000,
  followSteady: 5000,
  /** For claude to obey an interrupt or another request. */
  obey: 3000,
  /** A user who has typed no key for this long is not in the middle of a word. */
  typingPause: 1200,
  /** An answer that has taken this long rings the bell. */
  longAnswer: 30_000,
  claudeStart: 90_000,
  /** From claude's start to the settings that matter only while it is idle. */
  idleSettings: 1000,
  /** How long a shell must rest, after a question or a cd, before claudes are started ahead; and between two of them. */
  ahead: 200,
  /** How long a claude that was started ahead is safe from being displaced for a mere guess. */
  placeKept: 60_000,
  /** How long after an answer claudes are kept for questions that are mere guesses. */
  guessKept: 5 * 60_000,
  /** For a helper with no coprocess to accept a request, before it counts as stuck. */
  accept: 8000,
  /** For a shell's helper to agree to answer a one-off. */
  borrow: 500,
  /** How long claude or its children, whichever are signalled first, may take to end before the others are. */
  headStart: 20,
  /** Between TERM and KILL. */
  termGrace: 1000,
  /** The pause of --each after a rate limit. */
  rateLimitPause: 1000,
  /** From a helper's start to its clean-up of old conversations. */
  housekeeping: 30_000,
};

// For tests that reach the helper through a shell.
Object.assign(TIMERS, JSON.parse(process.env.CC_SHELL_TEST_TIMERS ?? "{}"));
