// A notebook holds its plots as base64, which takes far more tokens than the image would, and tells the model nothing.
import type { Attachment } from "../claude/message.ts";

/** The API takes no larger image, and wants all of them small if a request has more than 20. */
const LARGEST_PLOT_BASE64 = 5_000_000;
const MOST_PLOTS = 10;

/** The value is a string, or a list of strings. */
const OUTPUT = /("(?:image\/(?:png|jpeg|gif|webp)|application\/pdf)": ?)("[\w+/=\\]*"|\[[\s\w+/=\\",]*\])/g;
/** A plot within HTML or Markdown. */
const DATA_URL = /data:image\/[\w+]+;base64,[\w+/=]+/g;
/** How each kind begins, in base64. */
const STARTS = { "image/png": "iVBORw0KGg", "image/jpeg": "/9j/", "image/gif": "R0lGOD", "image/webp": "UklGR" };
const PDF_START = "JVBERi";

export function isNotebook(name: string | undefined, start: Buffer): boolean {
  return /\.ipynb$/i.test(name ?? "") || /^\ufeff?\{\s*"(cells|nbformat)":/.test(start.toString("utf8", 0, 100));
}

/** Takes the plots out of a question's notebooks. The first few are sent as images. */
export class Plots {
  readonly images: Attachment[] = [];

  private hasSeenNotebook = false;

  /** For text that may have a part of a notebook in it, such as a diff. Elsewhere a data URL is content like any other. */
  takeFromAnyText(text: string): string {
    this.hasSeenNotebook ||=
      text.includes('"cell_type":') || (text.includes(".ipynb") && /^\+\+\+ .*\.ipynb/m.test(text));
    return this.hasSeenNotebook ? this.takeFromNotebook(text) : this.takeOutputsFrom(text);
  }

  takeFromNotebook(text: string): string {
    return this.takeOutputsFrom(text).replace(DATA_URL, "(an image, left out)");
  }

  private takeOutputsFrom(text: string): string {
    if (!text.includes('"image/') && !text.includes('"application/pdf')) return text;
    return text.replace(OUTPUT, (whole, key: string, value: string) => {
      const base64 = value.replace(/\\[nr]|[^\w+/=]/g, "");
      const [mediaType] = Object.entries(STARTS).find(([, start]) => base64.startsWith(start)) ?? [];
      if (!mediaType && !base64.startsWith(PDF_START)) return whole;
      if (!mediaType || this.images.length >= MOST_PLOTS || base64.length > LARGEST_PLOT_BASE64)
        return `${key}"(a plot, left out)"`;
      const name = `plot ${this.images.length + 1}`;
      this.images.push({ kind: "image", mediaType, base64, name });
      return `${key}"(attached as ${name})"`;
    });
  }
}
