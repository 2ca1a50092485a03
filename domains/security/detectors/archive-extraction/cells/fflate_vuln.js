import fs from "node:fs";
import { unzipSync } from "fflate";

for (const name of Object.keys(unzipSync(bytes))) fs.writeFileSync(`out/${name}`, ""); // expect: archive-extraction
