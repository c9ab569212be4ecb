import stringWidth from "string-width";

/** @typedef {Record<string, string | number | undefined>} Style The attributes of a text element. */

const CELL = { width: 8.4, height: 20 };
const MARGIN = 20;
const FONTS = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const [BACKGROUND, FOREGROUND] = ["#16181d", "#d7dae0"];
const PALETTE = ["#7f8794", "#f0787e", "#98c379", "#e5c07b", "#61afef", "#c88be0", "#56c2cc", FOREGROUND];

/**
 * What each SGR code changes in a text's attributes.
 * @type {Record<number, Style>}
 */
const EFFECTS = {
  1: { "font-weight": "bold" },
  2: { opacity: 0.6 },
  3: { "font-style": "italic" },
  4: { "text-decoration": "underline" },
  22: { "font-weight": undefined, opacity: undefined },
  23: { "font-style": undefined },
  24: { "text-decoration": undefined },
  39: { fill: undefined },
  49: {},
  ...Object.fromEntries(PALETTE.flatMap((fill, index) => [30, 90].map((base) => [base + index, { fill }]))),
};

/**
 * Draws the output of `tmux capture-pane -e`, with a cursor after its last line.
 * @param {string} screen
 * @param {number} columns
 */
export function screenToSvg(screen, columns) {
  const elements = [];
  let [row, column] = [0, 0];
  /** @type {Style} */
  let style = {};
  for (const [text, codes] of screen.matchAll(/\x1b\[([\d;]*)m|\n| |[^\x1b\n ]+(?: [^\x1b\n ]+)*/g)) {
    if (codes !== undefined) style = codes.split(";").map(Number).reduce(applyCode, style);
    else if (text === "\n") [row, column] = [row + 1, 0];
    else {
      if (text !== " ") elements.push(textElement(text, row, column, style));
      column += stringWidth(text);
    }
  }
  const [width, height] = [xOf(columns) + MARGIN, yOf(row + 1) + MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>A failed build, a question about it, and the fix, run from the command line. The model is scripted.</title>
<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>
<g font-family="${FONTS}" font-size="14" fill="${FOREGROUND}">
${elements.join("\n")}
<rect x="${xOf(column + 1)}" y="${yOf(row) + 2}" width="${CELL.width}" height="${CELL.height - 3}"/>
</g>
</svg>
`;
}

/**
 * @param {Style} style
 * @param {number} code
 * @returns {Style}
 */
function applyCode(style, code) {
  if (code === 0) return {};
  if (!EFFECTS[code]) throw new Error(`The picture has no style for SGR code ${code}; add one to EFFECTS`);
  return { ...style, ...EFFECTS[code] };
}

/**
 * With its own position and length, so that the columns hold in whichever font the reader has.
 * @param {string} text
 * @param {number} row
 * @param {number} column
 * @param {Style} style
 */
function textElement(text, row, column, style) {
  const place = { x: xOf(column), y: yOf(row) + 15, textLength: (stringWidth(text) * CELL.width).toFixed(1) };
  const attributes = Object.entries({ ...place, ...style }).filter(([, value]) => value !== undefined);
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text ${attributes.map(([name, value]) => `${name}="${value}"`).join(" ")}>${escaped}</text>`;
}

/** @param {number} column */
const xOf = (column) => Number((MARGIN + column * CELL.width).toFixed(1));
/** @param {number} row */
const yOf = (row) => MARGIN + row * CELL.height;
