// What scripts/picture/, which is type-checked, uses of directives.mjs.
export interface Message {
  role: string;
  content: string | { type: string }[];
}

export function blocksOf(message: Message): { type: string }[];
