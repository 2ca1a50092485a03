const API = "https://api.example.com";

export async function POST(request: Request) {
  const { id } = await request.json();
  await fetch(`${API}/users/${id}`);
  await fetch(`${process.env.SEARCH}/find?id=${id}`);
  const url = new URL("/users", API);
  url.searchParams.set("id", id);
  await fetch(url);
}
