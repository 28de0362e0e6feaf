// Converts the helmfile of the current folder, for test_commands.py.

import { initSpecFromPath } from "rollproof";

await initSpecFromPath(".", { fromHelmfile: "helmfile.yaml" });
