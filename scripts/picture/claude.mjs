#!/usr/bin/env node
// The mock claude, with the picture's answers.
import { register } from "node:module";

register("./model.mjs", import.meta.url);
await import("../../test/support/mock/main.mjs");
