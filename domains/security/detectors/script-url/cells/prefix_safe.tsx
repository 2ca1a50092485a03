import { useSearchParams } from "next/navigation";

export function Back() {
  return <a href={`/projects/${useSearchParams().get("from")}`}>Back</a>;
}
