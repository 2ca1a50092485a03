import { useSearchParams } from "next/navigation";

export function Back() {
  return <a href={useSearchParams().get("from")}>Back</a>; // expect: script-url
}
