# A function that is exported under the name of a method is a handler, also where no convention tells its path.
routes:
  - {exports: [GET, POST, PUT, PATCH, DELETE], name: "${}"}
