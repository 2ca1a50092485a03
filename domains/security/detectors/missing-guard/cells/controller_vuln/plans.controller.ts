@Controller("plans")
@UseGuards(JwtAuthGuard)
export class PlansController {
  @Post("open")
  open() {}
  @Post("close")
  close() {}
  @Post("pause")
  pause() {}
  @Post("resume")
  resume() {}
  @Post("renew")
  renew() {}
}
