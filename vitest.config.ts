import { defineConfig } from "vitest/config";

// Files named *.real.test.ts need the releases that scripts/install-claude.sh installs.
const REAL_CLI_TESTS = "test/**/*.real.test.ts";
const ON_MOCK = (process.env.TEST_CLAUDE ?? "mock") === "mock";

export default defineConfig({
  test: {
    // Deadlines only end a hang. Many tests start processes, on machines that may be busy.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading src/ anew for each file would cost as much as several cases.
    isolate: false,
    tags: [
      { name: "real", description: "Also runs on the real claude releases" },
      { name: "real-only", description: "Needs the real claude", skip: ON_MOCK },
      { name: "thorough", description: "Costly, so npm test leaves it to CI" },
    ],
    projects: [
      { extends: true, test: { name: "unit", include: ["test/**/*.test.ts"], exclude: [REAL_CLI_TESTS] } },
      { extends: true, test: { name: "real", include: [REAL_CLI_TESTS] } },
    ],
  },
});
