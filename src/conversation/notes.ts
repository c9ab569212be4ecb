import type { Message } from "../claude/message.ts";
import type { Store } from "./store.ts";

/** One thing about the user's situation that claude should know. A conversation hears it again only when it changes. */
export interface Note {
  topic: string;
  /** What claude is told, unless there is a `describe`. */
  state: string;
  /** For a text that costs something to make, and so is made only when the state is news. */
  describe?: () => Promise<string>;
  /** The state that claude goes by if it has been told none. */
  assumed?: string;
}

/** No note has this state. It stands for one that claude may or may not have heard. */
const UNSURE = "?";

export async function withNotes(message: Message, notes: Note[]): Promise<Message> {
  if (notes.length === 0) return message;
  const texts = await Promise.all(notes.map(async ({ state, describe }) => (describe ? describe() : state)));
  return { ...message, briefing: [...new Set(texts)].join("\n") };
}

/** The notes that this conversation has yet to hear. They are recorded as told. */
export function takeNews(store: Store, notes: Note[]): Note[] {
  const { id, briefed } = store.record;
  const told = (id && briefed) || {};
  const news = notes.filter(({ topic, state, assumed }) => state !== (told[topic] ?? assumed));
  const states = Object.fromEntries(news.map(({ topic, state }) => [topic, state]));
  if (news.length > 0 || (!id && briefed)) store.update({ briefed: { ...told, ...states } });
  return news;
}

/** Has the next question tell these topics again, by default all, since claude may have lost them. */
export function doubtNotes(store: Store, topics = Object.keys(store.record.briefed ?? {})): void {
  if (topics.length === 0) return;
  const doubted = Object.fromEntries(topics.map((topic) => [topic, UNSURE]));
  store.update({ briefed: { ...store.record.briefed, ...doubted } });
}
