@Controller("exports")
export class ExportsController {
  @Delete(":id")
  remove(@Param("id") id: string) {} // expect: missing-guard
}
