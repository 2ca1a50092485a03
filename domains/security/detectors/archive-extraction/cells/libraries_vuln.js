const unzipper = require("unzipper");

async function unpack(data, out) {
  const loaded = await require("jszip").loadAsync(data);
  for (const name of Object.keys(loaded.files)) fs.writeFileSync(path.join(out, name), ""); // expect: archive-extraction
  loaded.forEach((name) => fs.mkdirSync(path.join(out, name))); // expect: archive-extraction
  for (const item of (await unzipper.Open.buffer(data)).files) fs.writeFileSync(path.join(out, item.path), ""); // expect: archive-extraction
  for await (const item of data.pipe(unzipper.Parse())) fs.writeFileSync(path.join(out, item.path), ""); // expect: archive-extraction
  for (const item of await require("decompress")(data)) fs.writeFileSync(path.join(out, item.path), ""); // expect: archive-extraction
}
