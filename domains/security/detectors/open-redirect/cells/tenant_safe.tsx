import { useRouter, useSearchParams } from "next/navigation";

export function Settings() {
  const router = useRouter();
  const team = useSearchParams().get("team");
  return <button onClick={() => router.push(`/${team}/settings`)}>Settings</button>;
}
