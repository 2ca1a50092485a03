export async function GET() {
  const file = await files.newest();
  return new Response(file.bytes, { headers: { "Content-Type": file.mimeType, "Content-Security-Policy": "sandbox" } });
}
