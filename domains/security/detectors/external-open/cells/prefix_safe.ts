import { ipcMain, shell } from "electron";
ipcMain.handle("help", (_, topic) => shell.openExternal(`https://example.com/help/${topic}`));
