import { ipcMain, shell } from "electron";
ipcMain.handle("open", (_, address) => shell.openExternal(address)); // expect: external-open
