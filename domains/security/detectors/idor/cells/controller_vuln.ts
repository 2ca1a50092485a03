@Controller("cards")
@UseGuards(JwtAuthGuard)
export class CardsController {
  @Delete(":id")
  remove(@Param("id") id: string) {
    return this.cards.remove(id); // expect: idor
  }
}
