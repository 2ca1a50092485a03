evidence: {imports: ["@ts-rest/*", "@ts-rest/core"]}
kind: rpc
routes:
  # A contract is made by a call of the same name, whose members are no functions.
  - {pattern: '$_.router($_, $HANDLER)', members: true, method: ALL, input: [body, query, params]}
  - {pattern: 'createNextRoute($_, $HANDLER)', members: true, method: ALL, input: [body, query, params]}
