import { archive } from "./archive";

export async function POST(request: Request) {
  const body = await request.json();
  await archive({ folder: body.folder, level: 9 });
}
