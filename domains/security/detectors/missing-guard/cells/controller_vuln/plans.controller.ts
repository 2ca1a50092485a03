@Controller("plans")
@UseGuards(JwtAuthGuard)
export class PlansController {
  @Post("open")
  async open() { await this.plans.open(); }
  @Post("close")
  async close() { await this.plans.close(); }
  @Post("pause")
  async pause() { await this.plans.pause(); }
  @Post("resume")
  async resume() { await this.plans.resume(); }
  @Post("renew")
  async renew() { await this.plans.renew(); }
}
