import { ipcMain, shell } from "electron";
ipcMain.handle("open", (_, address) => {
  if (new URL(address).protocol !== "https:") return;
  shell.openExternal(address);
});
