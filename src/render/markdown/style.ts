/** SGR parameters. Only basic colours, and neither black, white nor yellow, which some backgrounds swallow. */
export const STYLE = {
  plain: "",
  bold: "1",
  dim: "2",
  italic: "3",
  strike: "9",
  red: "31",
  green: "32",
  blue: "34",
  magenta: "35",
  cyan: "36",
  link: "4",
} as const;

export interface Look {
  columns: number;
  color: boolean;
}

/** Each piece resets its own style, so the output can stop anywhere. */
export function paint(text: string, style: string, { color }: Pick<Look, "color">): string {
  return color && text && style ? `\x1b[${style}m${text}\x1b[0m` : text;
}

export function combine(...styles: string[]): string {
  return styles.filter(Boolean).join(";");
}
