import { redirect } from "@sveltejs/kit";
import Router from "next/router";

export function GET(request: Request) {
  const next = new URL(request.url).searchParams.get("next");
  if (isForm()) redirect(303, next); // expect: open-redirect
  return new Response(null, { status: 302, headers: { Location: next } }); // expect: open-redirect
}
defineEventHandler((event) => sendRedirect(event, getQuery(event).next)); // expect: open-redirect
const back = () => Router.push(Router.query.next); // expect: open-redirect
