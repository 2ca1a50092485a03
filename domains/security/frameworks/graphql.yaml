evidence: {imports: [graphql, "@apollo/server", apollo-server, apollo-server-express, graphql-yoga, mercurius, "@graphql-tools/schema"]}
kind: graphql
routes:
  - {property: [Mutation], method: POST, input: ["2"]}
  - {property: [Query, Subscription], method: GET, input: ["2"]}
sets:
  request-input:
    - {parameter: {index: 1, named: [args], beside: [_, parent, root, _parent, _root]}, weak: true}
    - {parameter: {input: [graphql]}, weak: true}
