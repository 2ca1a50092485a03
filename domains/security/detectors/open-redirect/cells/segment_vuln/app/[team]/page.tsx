import { redirect } from "next/navigation";

export default async function Page({ params, searchParams }) {
  if (searchParams.to) redirect(`/${searchParams.to}`); // expect: open-redirect
  redirect(decodeURIComponent(params.team)); // expect: open-redirect
}
