import { directories } from "./store";
export async function deleteDirectory(workspace, input) {
  const directory = await directories.get(input.directoryId);
  if (directory.tenant !== workspace.id) console.warn("Forbidden");
  await directories.delete(input.directoryId); // expect: locks
  return { deleted: true };
}
