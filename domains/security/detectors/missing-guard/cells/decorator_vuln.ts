@Controller("plans")
export class PlansController {
  @Post()
  @Roles("admin")
  create(@Body() plan: Plan) {}

  @Put(":id")
  @Roles("admin")
  replace(@Body() plan: Plan) {}

  @Delete(":id")
  remove(@Param("id") id: string) {} // expect: missing-guard
}
