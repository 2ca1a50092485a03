evidence: {imports: ["@adonisjs/*", "@ioc:Adonis/*"]}
sets:
  adonis-request:
    - {parameter: {typed: [HttpContext, HttpContextContract], fields: [request]}, uses: adonis}
  request-objects:
    - $<adonis-request>.(input|all|body|qs|only|except)()
  request-input:
    - $<adonis-request>.(param|params)()
    - {parameter: {typed: [HttpContext, HttpContextContract], fields: [params]}, uses: adonis}
