import { directories } from "./store";
export async function deleteDirectory(workspace, input) {
  const directory = await directories.get(input.directoryId);
  await directories.archive(input.directoryId);
  return { deleted: true };
}
