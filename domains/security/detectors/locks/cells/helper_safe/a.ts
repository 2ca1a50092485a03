import { directories } from "./store";
import { assertTenant } from "./tenancy";
export async function deleteDirectory(workspace, input) {
  const directory = await directories.get(input.directoryId);
  assertTenant(directory, workspace.id);
  await directories.delete(input.directoryId);
  return { deleted: true };
}
