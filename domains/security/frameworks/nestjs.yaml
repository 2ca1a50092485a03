evidence: {imports: ["@nestjs/common", "@nestjs/graphql", "@nestjs/websockets", type-graphql, routing-controllers, tsoa]}
shape: true
routes:
  - {decorators: [Get, Post, Put, Patch, Delete, Head, Options, All], controller: [Controller, JsonController, RestController, Route]}
  - {decorators: [SubscribeMessage], kind: socket}
  - {decorators: [Mutation], kind: graphql, method: POST}
  - {decorators: [Query, Subscription], kind: graphql, method: GET}
carriers: [UseGuards, UseInterceptors, UsePipes, UseBefore, UseMiddleware]
hooks:
  - {methods: [handleConnection]}
globals:
  - $_.useGlobalGuards($$$LAYERS)
  - '{provide: APP_GUARD, (useClass|useExisting): $LAYERS}'
  - '$_.setGlobalPrefix($PATH, {exclude: $EXCEPT})'
  - $_.setGlobalPrefix($PATH)
sets:
  node-request:
    - parameter: {decorated: [Req, Request]}
  response:
    - parameter: {decorated: [Res, Response]}
  request-objects:
    - parameter: {decorated: [Query, Body, MessageBody]}
  request-input:
    - parameter: {decorated: [Param, Args, Arg, QueryParam]}
  request-headers:
    - parameter: {decorated: [Headers]}
  upload-names:
    - parameter: {decorated: [UploadedFile], fields: [originalname]}
  http-client:
    - {parameter: {typed: [HttpService]}}
  inert:
    - schema: [ParseIntPipe, ParseFloatPipe, ParseBoolPipe, ParseUUIDPipe, ParseEnumPipe, ParseDatePipe]
