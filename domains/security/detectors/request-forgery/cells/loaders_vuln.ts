import { HttpService } from "@nestjs/axios";
import { Controller, Get, Query } from "@nestjs/common";
import { loadImage } from "canvas";

@Controller()
class Previews {
  constructor(private web: HttpService) {}
  @Get()
  async show(@Query("from") from: string) {
    this.web.get(from); // expect: request-forgery
    await loadImage(from); // expect: request-forgery
    const tab = await browser.newPage();
    await tab.goto(from); // expect: request-forgery
    new OpenAI({ baseURL: from }); // expect: request-forgery
  }
}
