import { useRouter, useSearchParams } from "next/navigation";

export function Continue() {
  const router = useRouter();
  const next = useSearchParams().get("next");
  return <button onClick={() => router.push(next ?? "/")}>Continue</button>; // expect: open-redirect
}

export function Resume() {
  const router = useRouter();
  const page = useSearchParams().get("page");
  return <button onClick={() => router.push(`/${page}`)}>Resume</button>; // expect: open-redirect
}
