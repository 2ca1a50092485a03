export const POST = withAuth(async (request) => {
  await verifyQueueSignature(request);
  const { jobId } = await request.json();
  await prisma.job.delete({ where: { id: jobId } });
});
