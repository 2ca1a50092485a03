import { redirect } from "next/navigation";

export default async function Page({ params }) {
  const { team } = await params;
  redirect(`/${team}`);
}
