function assertKnownHost(address: string) {
  const { hostname } = new URL(address);
  if (hostname !== "images.example.com") throw new Error("unknown host");
}

export async function POST(request: Request) {
  const { image } = await request.json();
  assertKnownHost(image);
  return fetch(image);
}
