// For browsers. Bundlers know this form of URL, and copy the file.

import { setLoader } from "../engine.js";
import { init } from "../wasm.js";

export * from "../index.js";

setLoader({ later: () => init(new URL("../rollproof.wasm", import.meta.url)) });
