import { shell } from "electron";
contents.setWindowOpenHandler(({ url }) => {
  shell.openExternal(url); // expect: external-open
});
