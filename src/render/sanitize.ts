const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/g;
// Besides format characters: lone surrogates, every space but the plain one, and the blank Braille cell.
const INVISIBLE = /(?! )[\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Model text that cannot drive a terminal. Works a character at a time, so deltas may be cut anywhere. */
export function harmless(text: string): string {
  return text.replace(CONTROL, (control) => (control === "\r" ? "" : pictureOf(control)));
}

/** Text for an approval prompt, where nothing may hide or change the order of what is shown. */
export function visible(text: string): string {
  return harmless(text.replaceAll("\r", "\\r")).replace(INVISIBLE, (character) => `\\u{${hex(character)}}`);
}

/** Unicode has pictures, such as ␛, for C0 and DEL, but none for C1. */
function pictureOf(control: string): string {
  if (control < " ") return String.fromCharCode(0x2400 + control.charCodeAt(0));
  return control === "\x7f" ? "␡" : `\\x${hex(control)}`;
}

function hex(character: string): string {
  return character.codePointAt(0)!.toString(16);
}
