@Controller("exports")
export class ExportsController {
  @Delete(":id")
  async remove(@Param("id") id: string) { await this.exports.remove(id); } // expect: missing-guard
}
