// The floor: a bare program on claude's pipes.
// Usage: floor.mjs CLAUDE_ARGUMENT...
import { startClaude } from "./bare-claude.mjs";
import { serve } from "./serve.mjs";

const claude = await startClaude(process.argv.slice(2));
await serve(claude.ask);
claude.end();
