// Runs the replay as WebAssembly: node run.mjs surefoot-replay.wasm
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const address = instance.exports.report_address();
const bytes = new Uint8Array(instance.exports.memory.buffer, address);
process.stdout.write(bytes.subarray(0, bytes.indexOf(0)));
