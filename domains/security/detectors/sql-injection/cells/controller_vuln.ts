export class Orders {
  @Get(":city")
  list(@Param("city") city: string) {
    return this.find(city);
  }

  private find(city: string) {
    return this.db.query(`select * from orders where city = '${city}'`); // expect: sql-injection
  }
}
