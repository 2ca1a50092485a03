# Tools that a program offers to a model, other than through MCP's own server. Whatever the model has read can steer their arguments.
evidence: {imports: [ai, "@ai-sdk/*", "@langchain/*", langchain, "@openai/agents", "@mastra/*", llamaindex, genkit, "@anthropic-ai/claude-agent-sdk"]}
kind: tool
routes:
  - {pattern: '(tool|dynamicTool|createTool)({(name|id)?: $PATH, (inputSchema|parameters)?: $SCHEMA, execute: $HANDLER})', input: ["1"]}
  - {pattern: 'new (DynamicTool|DynamicStructuredTool)({name: $PATH, schema?: $SCHEMA, func: $HANDLER})', input: ["1"]}
  - {pattern: 'tool($HANDLER, {name: $PATH, schema?: $SCHEMA})', input: ["1"]}
  - {pattern: 'tool($PATH<text>, $_, $SCHEMA, $HANDLER)', input: ["1"]}
  - {pattern: '$_.defineTool({name: $PATH, inputSchema?: $SCHEMA}, $HANDLER)', input: ["1"]}
