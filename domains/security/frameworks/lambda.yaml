evidence: {imports: [aws-lambda, "@netlify/functions", "@middy/core"], dependencies: ["@types/aws-lambda", serverless]}
routes:
  - {exports: [handler], method: ALL, input: [body, queryStringParameters, multiValueQueryStringParameters, pathParameters, rawQueryString]}
sets:
  request-input:
    - parameter: {typed: [APIGatewayProxyEvent, APIGatewayProxyEventV2, APIGatewayEvent], fields: [body, queryStringParameters, pathParameters]}
    - {parameter: {index: 0, exported_as: [handler], fields: [body, queryStringParameters, pathParameters]}, weak: true}
