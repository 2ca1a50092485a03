export default async function handle(req: Request, res: Response) {
  const session = await getServerSession(req, res, options);
  const { id } = req.query;
  if (req.method === "GET") {
    return res.json(await prisma.link.findFirst({ where: { id, userId: session.user.id } }));
  }
  if (req.method === "DELETE") {
    await prisma.link.delete({ where: { id } }); // expect: idor
  }
}
