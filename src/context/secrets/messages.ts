// After "token:" or "--password", a program more often says what went wrong than what the secret is.

const ERRORS = new Set(
  `invalid expired revoked denied refused rejected failed failure error exception unauthorized forbidden unauthenticated
  unavailable unsupported unknown unexpected malformed incorrect mismatch missing required found timeout canceled
  cancelled exceeded disabled`.split(/\s+/),
);
/** These count only alone, since a passphrase may hold one. */
const STATES = new Set(
  `empty unset enabled valid accepted expires ok yes no not eof redacted hidden read write
  str string number int bool boolean any`.split(/\s+/),
);
const JOINING_WORDS = new Set(
  `a an the is are was were has have can cannot could must should will may does needs requires expects or and but if
  to for from in on of at as by via with without when instead flag option argument parameter value environment
  variable`.split(/\s+/),
);

/** Made of words alone, as "invalid_grant" and "AccessDenied" are, and a random string is not. */
export function isWords(value: string): boolean {
  return wordsOf(value).length > 0;
}

/** An HTTP status, an errno, or words that name a state or an error. */
export function isDiagnosis(value: string): boolean {
  return (
    isState(value) || /^(\d{1,3}|E[A-Z]{3,12})[.,:;]?$/.test(value) || wordsOf(value).some((word) => ERRORS.has(word))
  );
}

/** The sentence goes on, as in "--token is required". */
export function isProse(value: string): boolean {
  return JOINING_WORDS.has(value) || isState(value);
}

function isState(value: string): boolean {
  const word = value.replace(/[.,:;]$/, "").toLowerCase();
  return STATES.has(word) || ERRORS.has(word);
}

function wordsOf(value: string): string[] {
  if (!/^[A-Za-z][A-Za-z_.'/ -]{0,200}[,:;!]?$/.test(value)) return [];
  const words = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)!;
  const looksRandom =
    (value.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > value.length || /[a-z]{20}/i.test(words.join(" "));
  return looksRandom ? [] : words.map((word) => word.toLowerCase());
}
