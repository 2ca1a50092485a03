export const shell = new BrowserWindow({
  webPreferences: {
    nodeIntegration: true, // expect: unsafe-setting
    contextIsolation: false,
    webSecurity: false, // expect: unsafe-setting
  },
});
export const kit = { csrf: { checkOrigin: false } }; // expect: unsafe-setting
export const read = (xml) => libxml.parseXml(xml, { noent: true }); // expect: unsafe-setting
