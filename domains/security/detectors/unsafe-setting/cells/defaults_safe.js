export const shell = new BrowserWindow({ webPreferences: { nodeIntegration: false, contextIsolation: true } });
export const read = (xml) => libxml.parseXml(xml, { noent: false });
