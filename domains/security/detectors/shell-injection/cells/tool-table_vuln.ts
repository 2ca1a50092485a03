import { execSync } from "node:child_process";
import type { Tool } from "@modelcontextprotocol/sdk/types.js";

const tools: Tool[] = [{ name: "run", description: "Runs a line", inputSchema: {}, handler: (sent) => execSync(sent.line) }]; // expect: shell-injection
