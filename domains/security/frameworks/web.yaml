# A function that is exported under the name of a method is a handler, also where no convention tells its path.
routes:
  - {exports: [GET, POST, PUT, PATCH, DELETE], name: "${}"}
  # So is one in a table of routes, as Payload and many a team's own router have.
  - pattern: '{handler: $HANDLER<function>, method: $METHOD, path: $PATH, (middleware|middlewares|auth)?: $LAYERS}'
sets:
  web-request:
    - parameter: {index: 0, handles: web, fields: [request]}
  request-url:
    - parameter: {index: 0, handles: web, fields: [url]}
