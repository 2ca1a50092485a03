# The arguments of a tool are written by a model, which whatever it has read can steer.
evidence: {imports: ["@modelcontextprotocol/*", "@modelcontextprotocol/sdk", "@modelcontextprotocol/server", fastmcp, mcp-handler]}
kind: tool
routes:
  - {pattern: '$_.tool($PATH, $<text>, $SCHEMA, $$$, $HANDLER)', input: ["1"]}
  - {pattern: '$_.tool($PATH, $SCHEMA, $$$, $HANDLER)', input: ["1"]}
  - {pattern: '$_.tool($PATH, $HANDLER)'}
  - {pattern: '$_.(registerTool|registerPrompt)($PATH, {(inputSchema|argsSchema)?: $SCHEMA}, $HANDLER)', input: ["1"]}
  - {pattern: '$_.addTool({name: $PATH, parameters?: $SCHEMA, execute: $HANDLER})', input: ["1"]}
  - {pattern: '$_.setRequestHandler(CallToolRequestSchema, $HANDLER)', name: tools/call, input: [params]}
  - {pattern: '$_.setRequestHandler(ReadResourceRequestSchema, $HANDLER)', name: resources/read, input: [params]}
  - {pattern: '$_.setRequestHandler(GetPromptRequestSchema, $HANDLER)', name: prompts/get, input: [params]}
  # A table of tools, which one handler looks up by name.
  - {pattern: '{name: $PATH, description: $_, inputSchema: $SCHEMA, (handler|execute|run|callback): $HANDLER}', input: ["1"]}
