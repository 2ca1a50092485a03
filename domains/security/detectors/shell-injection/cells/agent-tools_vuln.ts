import { execSync } from "node:child_process";
import { DynamicStructuredTool, tool as chained } from "@langchain/core/tools";
import { tool } from "ai";
import { z } from "zod";

export const run = tool({ inputSchema: z.object({ line: z.string() }), execute: async ({ line }) => execSync(line) }); // expect: shell-injection
export const count = tool({ inputSchema: z.object({ lines: z.number() }), execute: async ({ lines }) => execSync(`tail -${lines} log`) });
export const first = new DynamicStructuredTool({ name: "first", func: async (sent) => execSync(sent.line) }); // expect: shell-injection
export const second = chained(async (sent) => execSync(sent.line), { name: "second" }); // expect: shell-injection
