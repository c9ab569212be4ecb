// Importing main.mjs runs the mock. This file keeps the type check of scripts/picture/ from following it into the tests.
export {};
